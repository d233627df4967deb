name: Date functions and intervals
steps:
  - sql: SELECT to_date('2024-02-29 10:11:12'), to_date(TIMESTAMP '2024-02-29 23:59:59'), to_date('2024-2-3'), to_date('x'), to_date(NULL)
  - sql: SELECT to_date(20240229)
    error: Wrong arguments
  - sql: SELECT year('2024-02-29'), quarter('2024-04-01'), month(DATE '2024-02-29'), day(TIMESTAMP '2024-02-29 10:00:00'), dayofmonth('2024-02-30'), year('x'), month(NULL)
  - sql: SELECT hour('2024-02-29 10:11:12'), minute(TIMESTAMP '2024-02-29 10:11:12'), second('2024-02-29 10:11:12.9'), hour(DATE '2024-02-29'), hour('2024-02-29'), hour('x')
  - sql: SELECT hour('10:11:12'), minute('10:11:12')
  - sql: SELECT year(2024)
    error: Argument type mismatch
  - sql: SELECT dayofweek('2024-02-25'), dayofweek(DATE '2024-03-02'), weekofyear('2021-01-03'), weekofyear('2024-12-30'), weekofyear(TIMESTAMP '2024-06-15 10:00:00'), weekofyear('x')
  - sql: SELECT extract(year FROM DATE '2024-02-29'), extract(quarter FROM DATE '2024-02-29'), extract(week FROM DATE '2024-02-29'), extract(dayofweek FROM DATE '2024-02-29'), extract(minute FROM TIMESTAMP '2024-02-29 10:11:12')
  - sql: SELECT date_add('2024-02-28', 2), date_add(TIMESTAMP '2024-02-28 23:00:00', -59), date_sub(DATE '2024-03-01', 1Y), date_add('x', 1), date_add('2024-01-01', CAST(NULL AS INT)), date_sub('2024-01-01 10:00:00', -1)
  - sql: SELECT date_add('2024-01-01', 1L)
    error: Wrong arguments
  - sql: SELECT date_add('2024-01-01', '1')
    error: Wrong arguments
  - sql: SELECT date_add('9999-12-31', 1)
  - sql: SELECT datediff('2024-03-01', '2024-02-01'), datediff('2024-01-01 23:59:59', '2024-01-02 00:00:00'), datediff(DATE '1582-10-15', DATE '1582-10-04'), datediff('x', '2024-01-01'), datediff(TIMESTAMP '2024-01-02 00:00:00', DATE '2024-01-01')
  - sql: SELECT add_months('2024-01-31', 1), add_months('2023-02-28', 1), add_months('2024-03-30', -1), add_months(DATE '2024-01-15', 12), add_months('2024-01-15 10:11:12', 1, 'yyyy-MM-dd HH:mm:ss'), add_months('x', 1)
  - sql: SELECT months_between('2024-03-31', '2024-02-29'), months_between('2024-03-15', '2024-01-15 10:00:00'), months_between('2024-02-28 10:30:00', '2023-10-30'), months_between(DATE '2024-01-01', DATE '2024-03-10'), months_between('x', '2024-01-01')
  - sql: SELECT last_day('2024-02-10'), last_day(TIMESTAMP '2023-02-10 10:00:00'), last_day('x'), next_day('2024-02-29', 'TH'), next_day('2024-02-29', 'friday'), next_day(DATE '2024-02-29', 'Mon'), next_day('2024-02-29', 'x')
  - sql: SELECT trunc('2024-05-17', 'MM'), trunc('2024-05-17', 'YEAR'), trunc(DATE '2024-05-17', 'Q'), trunc('2024-05-17 10:00:00', 'MON'), trunc('2024-05-17', 'DD'), trunc('2024-05-17', 'mm')
  - sql: SELECT date_format('2024-02-09 15:04:05.678', 'yyyy/MM/dd HH:mm:ss.SSS'), date_format(DATE '2024-02-09', 'yy M d MMM MMMM E EEEE u D'), date_format('2024-02-09 00:04:05', 'h K k a'), date_format('2024-12-30', 'YYYY w'), date_format('2024-02-09', "yyyy'T''s'"), date_format('x', 'y'), date_format('2024-02-09', 'z Z X')
  - sql: SELECT date_format('2024-02-09', 'G W F')
  - sql: SELECT date_format('2024-02-09', 'Q')
  - sql: SELECT date_format('1500-01-01', 'yyyy-MM-dd')
    note: "Differs: Apache 3.1.3 formats on the Julian calendar before 1582, and HDP 3.1.5 on the Gregorian."
  - sql: SELECT from_unixtime(0), from_unixtime(1700000000L), from_unixtime(-1), from_unixtime(1700000000, 'yyyyMMdd'), from_unixtime(CAST(NULL AS INT)), from_unixtime(1700000000000L)
  - sql: SELECT from_unixtime('0')
    error: Wrong arguments
  - sql: SELECT from_unixtime(1.5)
    error: Wrong arguments
  - sql: SELECT unix_timestamp('2024-02-29 10:11:12'), unix_timestamp('2024-02-29'), unix_timestamp('20240229', 'yyyyMMdd'), unix_timestamp(DATE '2024-02-29'), unix_timestamp(TIMESTAMP '2024-02-29 10:11:12.9'), to_unix_timestamp('2024-02-30 00:00:00'), unix_timestamp('2024-02-29 10:11:12 more'), unix_timestamp('x')
  - sql: SELECT unix_timestamp('29/Feb/2024:10:11:12 +0200', 'dd/MMM/yyyy:HH:mm:ss Z'), unix_timestamp('02/29/24 12:30 AM', 'MM/dd/yy hh:mm a'), unix_timestamp('2024-02-29T10:11:12Z', "yyyy-MM-dd'T'HH:mm:ssX")
  - sql: SELECT unix_timestamp(1)
    error: The function UNIX_TIMESTAMP takes only
  - sql: SELECT from_utc_timestamp('2024-01-01 00:00:00', 'GMT+2'), to_utc_timestamp(TIMESTAMP '2024-01-01 00:00:00.5', 'GMT-05:30'), from_utc_timestamp(DATE '2024-01-01', 'UTC'), from_utc_timestamp(1000, 'UTC'), from_utc_timestamp(1.5, 'UTC'), to_utc_timestamp('x', 'UTC')
  - sql: SELECT from_utc_timestamp('2024-01-01 00:00:00', '+02:00'), from_utc_timestamp('2024-01-01 00:00:00', 'UTC+2')
  - sql: SELECT from_utc_timestamp('2024-07-01 00:00:00', 'Europe/Paris')
  - sql: SELECT floor_year(TIMESTAMP '2024-05-17 10:11:12.5'), floor_quarter(TIMESTAMP '2024-05-17 10:11:12.5'), floor_month(TIMESTAMP '2024-05-17 10:11:12.5'), floor_week(TIMESTAMP '2024-05-17 10:11:12.5'), floor_day(TIMESTAMP '2024-05-17 10:11:12.5'), floor_hour(TIMESTAMP '2024-05-17 10:11:12.5'), floor_minute(TIMESTAMP '2024-05-17 10:11:12.5'), floor_second(TIMESTAMP '2024-05-17 10:11:12.5'), floor(TIMESTAMP '2024-05-17 10:11:12.5' TO HOUR)
  - sql: SELECT DATE '2024-01-31' + INTERVAL '1' MONTH, DATE '2024-02-29' - INTERVAL '1' YEAR, TIMESTAMP '2024-01-31 10:00:00' + INTERVAL 1 MONTH, INTERVAL '2' YEAR + DATE '2024-01-01'
  - sql: SELECT DATE '2024-01-31' + INTERVAL '1' DAY, TIMESTAMP '2024-01-01 00:00:00' - INTERVAL '90' MINUTE, TIMESTAMP '2024-01-01 00:00:00' + INTERVAL '1.5' SECOND, DATE '2024-01-01' + INTERVAL '25' HOUR, DATE '2024-01-01' + 2 DAYS
  - sql: SELECT '2024-01-31' + INTERVAL '1' DAY
    error: No matching method for
  - sql: SELECT 1 + INTERVAL '1' DAY
    error: No matching method for
  - sql: SELECT DATE '2024-01-02' - DATE '2024-01-01'
    note: "Differs: Not emulated: intervals as values. hivesim refuses them by name."
