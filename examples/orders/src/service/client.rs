const ORDERS: u32 = 50;

/// Pays nine orders in ten and looks all of them up, so some lookups get a 404.
#[hotpath::measure]
pub fn settle_orders(origin: &str) -> Result<(), ureq::Error> {
    let agent = hotpath::http!(ureq::Agent::config_builder())
        .proxy(None)
        .http_status_as_error(false)
        .build()
        .new_agent();
    for id in 1..=ORDERS {
        let url = format!("{origin}/payments/{id}");
        if id % 10 != 0 {
            agent.put(&url).send((id * 125).to_string())?;
        }
        agent.get(&url).call()?.body_mut().read_to_string()?;
    }
    Ok(())
}
