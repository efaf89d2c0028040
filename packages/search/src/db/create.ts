import {
  getTableConfig,
  type SQLiteColumn,
  SQLiteSyncDialect,
  type SQLiteTable,
} from "drizzle-orm/sqlite-core";
import type { Db } from "./open.ts";
import { INDEX_VERSION, LATE_TABLES, TABLES, TEXT_FIELDS } from "./schema.ts";

/** The index is disposable, so it has no migrations: its tables come straight from the schema. */
export function createTables(db: Db): void {
  const text = `create virtual table entry_text using fts5(${TEXT_FIELDS.join(", ")},
    content='', contentless_delete=1, tokenize='ascii')`;
  const buffer = "insert into entry_text(entry_text, rank) values ('hashsize', 8388608)";
  const version = `pragma user_version = ${INDEX_VERSION}`;
  db.$client.exec([...TABLES.flatMap(statementsFor), text, buffer, version].join(";\n"));
}

/** For an index that cannot be written: this connection gets its own copies of the tables that an answer may fill. */
export function shadowLateTables({ $client: client }: Db): void {
  client.pragma("temp_store = memory");
  for (const table of LATE_TABLES) {
    const { name } = getTableConfig(table);
    client.exec(statementsFor(table).join(";").replace("create table", "create temp table"));
    client.exec(`insert into temp."${name}" select * from main."${name}"`);
  }
}

/** An index is made faster in one go than row by row. Returns the function that makes a table's again. */
export function dropIndexes({ $client: client }: Db, table: string): () => void {
  const indexes = client
    .prepare<[string], { name: string; sql: string }>(
      "select name, sql from sqlite_schema where type = 'index' and tbl_name = ? and sql is not null",
    )
    .all(table);
  for (const { name } of indexes) client.exec(`drop index "${name}"`);
  return () => void client.exec(indexes.map(({ sql }) => sql).join(";"));
}

function statementsFor(table: SQLiteTable): string[] {
  const { name, columns, indexes } = getTableConfig(table);
  const definitions = columns.map(
    (column) =>
      `"${column.name}" ${column.getSQLType()}${column.primary ? " primary key" : column.notNull ? " not null" : ""}`,
  );
  const hasTextKey = columns.some((column) => column.primary && column.getSQLType() === "text");
  return [
    `create table "${name}" (${definitions.join(", ")})${hasTextKey ? " without rowid" : ""}`,
    ...indexes.map(({ config }) => {
      const on = config.columns.map((column) => `"${(column as SQLiteColumn).name}"`).join(", ");
      const where = config.where ? ` where ${new SQLiteSyncDialect().sqlToQuery(config.where).sql}` : "";
      return `create ${config.unique ? "unique " : ""}index "${config.name}" on "${name}" (${on})${where}`;
    }),
  ];
}
