/**
 * One technology a row: what people call it, then the packages and images that bring it in. A package that the
 * naming rules of `package-names.ts` already lead to, such as `pymongo` or `kafka-go`, needs no place here.
 */
const SERVICES = `
redis: ioredis redigo rueidis hiredis fred jedis lettuce redisson redisstack redisom bull bullmq rq asynq
valkey: iovalkey valkeyglide
memcached memcache: memjs pylibmc gomemcache
kafka: rdkafka sarama franzgo kgo cpkafka faust
rabbitmq rabbit amqp: amqplib pika aiormq lapin amqp091 amqprs amqpconnectionmanager rascal
nats jetstream:
mqtt mosquitto: paho pahomqtt rumqttc eclipsemosquitto
zeromq zmq: zmq4
pulsar:
mongodb mongo: mongoose motor mongoengine beanie mgo odmantic
postgresql postgres: pg pgx pq psycopg asyncpg pg8000 pgpromise slonik postgis npgsql
mysql: mysqlclient mysqldb
mariadb:
sqlite: bettersqlite rusqlite libsql apsw
sqlserver mssql: tedious tiberius mssqldb
cassandra: gocql cdrs
dynamodb dynamo: dynamoose pynamodb dynamodblocal
elasticsearch elastic:
opensearch:
solr:
meilisearch:
typesense:
algolia: algoliasearch
clickhouse:
influxdb influx:
neo4j: py2neo neo4rs
couchdb:
couchbase: gocb
cockroachdb cockroach:
duckdb:
rocksdb:
leveldb:
etcd:
consul:
zookeeper: kazoo cpzookeeper
firebase firestore: firebaseadmin
supabase:
s3:
sqs:
minio:
nginx:
traefik:
haproxy:
keycloak:
auth0:
sentry:
datadog: ddtrace
prometheus: promclient
opentelemetry otel:
graphql: apollo graphene strawberry strawberrygraphql ariadne gqlgen juniper urql graphqlyoga mercurius
grpc: grpcio tonic
protobuf protobufs protocolbuffers: prost
websocket websockets: reconnectingwebsocket ws socketio tungstenite sockjs uwebsockets
jwt jsonwebtokens: jsonwebtoken jose jwx authlib djangorestframeworksimplejwt
orm: prisma sequelize typeorm drizzle mikroorm objection sqlalchemy peewee sqlmodel tortoiseorm gorm ent diesel seaorm
messagebroker messagequeue: kafka rabbitmq nats pulsar sqs
yaml: ruamel serdeyml
xml: lxml xml2js fastxmlparser quickxml xmltodict
msgpack messagepack: rmp rmpserde msgpackr
openssl: nativetls
`;

const LIBRARIES = `
moment: momenttimezone
lodash:
redux reduxtoolkit rtk:
tailwind tailwindcss:
socketio:
reactquery tanstackquery: tanstackreactquery
reactrouter: reactrouterdom
mui materialui: muimaterial
cssinjs: styledcomponents emotion
sass scss:
drizzle: drizzleorm
djangorestframework drf: restframework
beautifulsoup: bs4
scikitlearn sklearn:
pillow: pil
pytorch torch:
opencv: cv2
actix actixweb:
alpinejs:
dateutil pythondateutil:
dotenv pythondotenv: godotenv dotenvy
`;

/** Names that need no row, but that are told from the words around them. */
const OTHERS =
  "angular apollo axios axum babel bcrypt celery chrono cobra cypress dayjs diesel django esbuild eslint fastapi fastify " +
  "flask gorm hapi jest jquery knex logrus mobx mocha mongoose nestjs numpy pandas playwright prettier prisma puppeteer " +
  "pydantic ramda rayon react reqwest rollup rxjs selenium sequelize serde sqlalchemy svelte tensorflow tokio typeorm " +
  "testify typescript viper vite vue webpack zod";

interface Table {
  /** Each name leads to the first of its row. */
  names: Map<string, string>;
  services: Set<string>;
  /** What a package brings in. */
  clients: Map<string, string[]>;
}

let table: Table | undefined;

function readTable(): Table {
  const read: Table = { names: new Map(), services: new Set(), clients: new Map() };
  for (const name of OTHERS.split(" ")) read.names.set(name, name);
  for (const rows of [SERVICES, LIBRARIES]) {
    for (const row of rows.trim().split("\n")) {
      const [names = [], clients = []] = row.split(":").map((part) => part.match(/\w+/g) ?? []);
      const [first = ""] = names;
      for (const name of names) read.names.set(name, first);
      if (rows === SERVICES) read.services.add(first);
      for (const client of clients) read.clients.set(client, [...(read.clients.get(client) ?? []), first]);
    }
  }
  return read;
}

function technologies(): Table {
  table ??= readTable();
  return table;
}

/** `Socket.IO`, `socket_io` and `socketio` are one name. */
export const squash = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]+/g, "");

/** The usual name of a well-known technology, from any of its squashed names. */
export const knownName = (name: string): string | undefined => technologies().names.get(name);

/** A server, protocol or format: many packages speak it, and it is still itself in "Redis streams". */
export const isService = (name: string): boolean => technologies().services.has(name);

export const broughtInBy = (name: string): string[] => technologies().clients.get(name) ?? [];
