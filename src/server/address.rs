//! Which of this machine's addresses to give out.

use crate::config::Settings;
use std::net::{IpAddr, SocketAddr};

/// How the names of interfaces begin that lead to containers, virtual machines or a VPN.
const VIRTUAL: [&str; 10] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vEthernet", "tun", "utun", "wg"];

/// The host that others on the network should use to reach a listener.
pub fn public_host(settings: &Settings, listener: SocketAddr) -> String {
    if let Some(host) = &settings.public_host {
        return host.0.clone();
    }
    let found =
        listener.ip().is_unspecified().then(|| network_address(listener.is_ipv6())).flatten();
    found.map_or_else(|| local_host(listener), |address| address.to_string())
}

/// The host that this machine should use.
pub fn local_host(listener: SocketAddr) -> String {
    if listener.ip().is_unspecified() { "localhost".to_owned() } else { listener.ip().to_string() }
}

pub fn url(host: &str, port: u16) -> String {
    if host.contains(':') {
        format!("http://[{host}]:{port}")
    } else {
        format!("http://{host}:{port}")
    }
}

/// The likeliest address: of a real interface that is up, and IPv4 because it is easier to type.
fn network_address(may_be_ipv6: bool) -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable = interfaces.filter(|one| {
        !one.is_loopback() && !one.is_link_local() && (may_be_ipv6 || one.ip().is_ipv4())
    });
    let best = usable.min_by_key(|one| {
        (
            !one.is_oper_up(),
            VIRTUAL.iter().any(|prefix| one.name.starts_with(prefix)),
            one.ip().is_ipv6(),
        )
    });
    best.map(|one| one.ip())
}
