// One client for real Hive and for `hivesim serve`. Each call blocks until its statement ends, so nothing polls.
import hive from "hive-driver";

const { TCLIService, TCLIService_types: types } = hive.thrift;

export async function connect(port) {
  const client = new hive.HiveClient(TCLIService, types);
  await client.connect(
    { host: "127.0.0.1", port },
    new hive.connections.TcpConnection(),
    new hive.auth.PlainTcpAuthentication({ username: "hive", password: "hive" }),
  );
  const session = await client.openSession({ client_protocol: types.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10 });
  const execute = (text) => session.executeStatement(text, { runAsync: false });
  return {
    /** Runs a statement, and fetches none of its rows. */
    sql: async (text) => (await execute(text)).close(),
    /** Gives the values of a statement's first row. */
    async firstRow(text) {
      const operation = await execute(text);
      // The driver fetches only once it has seen that the operation is finished.
      await operation.status();
      await operation.fetch();
      const [row] = new hive.HiveUtils(types).getResult(operation).getValue();
      await operation.close();
      return Object.values(row);
    },
    close: () => session.close().then(() => client.close()),
  };
}
