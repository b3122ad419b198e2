//! The settings of every request.

use std::{net::IpAddr, time::Duration};

use ureq::{
    Agent, Proxy,
    http::Uri,
    tls::{RootCerts, TlsConfig},
};

/// An agent for `url` that waits up to `timeout` for each step, however long the whole file takes.
pub fn agent(url: &str, timeout: Duration) -> Agent {
    let timeout = Some(timeout);
    Agent::config_builder()
        .user_agent(concat!("ribolearn/", env!("CARGO_PKG_VERSION")))
        // Ranges and checksums count the bytes of the file itself.
        .accept_encoding("identity")
        .http_status_as_error(false)
        // The system's certificates, which include those of an institution's proxy.
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .proxy(Proxy::try_from_env().filter(|_| !is_loopback(url)))
        .timeout_resolve(timeout)
        .timeout_connect(timeout)
        .timeout_send_request(timeout)
        .timeout_recv_response(timeout)
        .timeout_per_read(timeout)
        .build()
        .new_agent()
}

/// Whether a file's name can be appended to `url`.
pub fn is_folder(url: &str) -> bool {
    let is_web = |uri: Uri| {
        matches!(uri.scheme_str(), Some("http" | "https"))
            && uri.host().is_some_and(|host| !host.is_empty())
    };
    url.parse().is_ok_and(is_web) && !url.contains(['?', '#'])
}

/// A proxy would take such an address to mean itself.
fn is_loopback(url: &str) -> bool {
    let Ok(uri) = url.parse::<Uri>() else { return false };
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}
