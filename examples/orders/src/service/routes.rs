use std::sync::{Arc, Mutex};

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::get;
use axum::Router;
use diesel::SqliteConnection;

use super::ledger;

type Ledger = Arc<Mutex<SqliteConnection>>;

pub fn router(ledger: SqliteConnection) -> Router {
    hotpath::axum!(Router::new()
        .route("/payments/{id}", get(show_payment).put(add_payment))
        .with_state(Arc::new(Mutex::new(ledger))))
}

async fn add_payment(State(db): State<Ledger>, Path(id): Path<i32>, body: String) -> StatusCode {
    let Ok(cents) = body.parse() else {
        return StatusCode::BAD_REQUEST;
    };
    match ledger::record_payment(&mut db.lock().unwrap(), id, cents) {
        Ok(_) => StatusCode::CREATED,
        Err(_) => StatusCode::CONFLICT,
    }
}

async fn show_payment(State(db): State<Ledger>, Path(id): Path<i32>) -> Result<String, StatusCode> {
    ledger::find_payment(&mut db.lock().unwrap(), id)
        .map(|cents| cents.to_string())
        .map_err(|_| StatusCode::NOT_FOUND)
}
