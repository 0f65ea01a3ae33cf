use diesel::prelude::*;

diesel::table! {
    payments (order_id) {
        order_id -> Integer,
        cents -> BigInt,
    }
}

pub fn open() -> Result<SqliteConnection, Box<dyn std::error::Error>> {
    let mut ledger = SqliteConnection::establish(":memory:")?;
    diesel::sql_query(
        "CREATE TABLE payments (order_id INTEGER PRIMARY KEY, cents BIGINT NOT NULL)",
    )
    .execute(&mut ledger)?;
    Ok(ledger)
}

#[hotpath::measure]
pub fn record_payment(ledger: &mut SqliteConnection, id: i32, cents: i64) -> QueryResult<usize> {
    diesel::insert_into(payments::table)
        .values((payments::order_id.eq(id), payments::cents.eq(cents)))
        .execute(ledger)
}

#[hotpath::measure]
pub fn find_payment(ledger: &mut SqliteConnection, id: i32) -> QueryResult<i64> {
    payments::table
        .find(id)
        .select(payments::cents)
        .first(ledger)
}
