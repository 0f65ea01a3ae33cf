//! A payments service on loopback, and a client that calls it.

mod client;
mod ledger;
mod routes;

use std::error::Error;
use std::thread;

use tokio::net::TcpListener;
use tokio::sync::oneshot;

/// Serves until the client has made all of its requests.
pub fn exercise() -> Result<(), Box<dyn Error>> {
    hotpath::instrument_diesel_sql();
    let app = routes::router(ledger::open()?);
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .build()?;
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0"))?;
    let origin = format!("http://{}", listener.local_addr()?);
    runtime.spawn(async { axum::serve(listener, app).await });

    // Socket buffers vary from run to run. On a thread of their own, they are not charged to `main`.
    let (stop, stopped) = oneshot::channel::<()>();
    let server = thread::Builder::new()
        .name("server".into())
        .spawn(move || runtime.block_on(stopped))?;

    client::settle_orders(&origin)?;
    stop.send(()).expect("the server still runs");
    Ok(server.join().expect("the server does not panic")?)
}
