import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.txn.compactor.Worker;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hive.service.server.HiveServer2;

/** One real cluster in one process: HDFS, and HiveServer2 with its metastore on Derby. It ends when its input does. */
public class Cluster {
  public static void main(String[] args) {
    try {
      startHdfs();
      HiveConf conf = new HiveConf();
      String backend = conf.get("javax.jdo.option.ConnectionURL");
      createSchema(backend, System.getProperty("cluster.schema"));
      HiveServer2 server = new HiveServer2();
      server.init(conf);
      server.start();
      if (conf.getIntVar(HiveConf.ConfVars.HIVE_COMPACTOR_WORKER_THREADS) > 0) startWorker(conf);
      serveBackend(backend, Integer.getInteger("cluster.backend.port"));
      while (System.in.read() >= 0) {}
      Runtime.getRuntime().halt(0);
    } catch (Throwable failure) {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void startHdfs() throws Exception {
    DefaultMetricsSystem.setMiniClusterMode(true);
    Configuration conf = new HdfsConfiguration();
    NameNode.format(conf);
    NameNode nameNode = NameNode.createNameNode(new String[0], conf);
    DataNode.createDataNode(new String[0], conf);
    while (nameNode.getNamesystem().getNumLiveDataNodes() == 0) Thread.sleep(50);
  }

  /**
   * An embedded metastore starts no compactor. This starts the worker alone, so that no initiator or cleaner
   * changes a directory at a time of its own. The call to init is Hive 3's, which would not compile for Hive 4.
   */
  private static void startWorker(HiveConf conf) throws Exception {
    Worker worker = new Worker();
    worker.setConf(conf);
    Worker.class.getMethod("init", AtomicBoolean.class, AtomicBoolean.class)
        .invoke(worker, new AtomicBoolean(), new AtomicBoolean());
    worker.start();
  }

  /** Runs Hive's own schema script, as schematool would. */
  private static void createSchema(String backend, String script) throws Exception {
    String text = new String(Files.readAllBytes(Paths.get(script)), "UTF-8").replaceAll("--.*", "");
    try (Connection connection = DriverManager.getConnection(backend, "APP", "mine");
        Statement statement = connection.createStatement()) {
      for (String sql : text.split(";")) if (!sql.trim().isEmpty()) statement.execute(sql);
    }
  }

  /** Derby is embedded, so `metastore:` steps reach it through here: a query in, JSON rows out, names first. */
  private static void serveBackend(String backend, int port) throws Exception {
    HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.createContext("/", exchange -> {
      Object answer;
      try {
        answer = query(backend, IOUtils.toString(exchange.getRequestBody(), "UTF-8"));
      } catch (SQLException failure) {
        answer = failure.getMessage();
      }
      exchange.sendResponseHeaders(answer instanceof String ? 400 : 200, 0);
      new ObjectMapper().writeValue(exchange.getResponseBody(), answer);
    });
    server.start();
  }

  private static List<List<String>> query(String backend, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(backend, "APP", "mine")) {
      connection.setReadOnly(true);
      ResultSet result = connection.createStatement().executeQuery(sql);
      int width = result.getMetaData().getColumnCount();
      List<List<String>> rows = new ArrayList<>();
      List<String> names = new ArrayList<>();
      for (int column = 1; column <= width; column++) names.add(result.getMetaData().getColumnLabel(column));
      rows.add(names);
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= width; column++) row.add(result.getString(column));
        rows.add(row);
      }
      return rows;
    }
  }
}
