//! A payments service on loopback, and a client that calls it.

mod client;
mod ledger;
mod routes;

use std::error::Error;

/// Serves until the client has made all of its requests.
pub fn exercise() -> Result<(), Box<dyn Error>> {
    hotpath::instrument_diesel_sql();
    let app = routes::router(ledger::open()?);
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .thread_name("client")
        .build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
        let origin = format!("http://{}", listener.local_addr()?);
        tokio::spawn(async { axum::serve(listener, app).await });
        Ok(tokio::task::spawn_blocking(move || client::settle_orders(&origin)).await??)
    })
}
