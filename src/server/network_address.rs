//! The address by which others on the network can most likely reach this machine.

use if_addrs::{IfAddr, Interface};
use std::net::IpAddr;

/// Prefixes of the names of VPN and dial-up interfaces, which do not lead to the class.
const TUNNELS: [&str; 7] = ["tun", "utun", "tap", "wg", "ppp", "tailscale", "zt"];
/// On Windows a VPN names its own adapter, and the name usually contains one of these.
const TUNNEL_WORDS: [&str; 5] = ["vpn", "wintun", "wireguard", "tunnel", "nordlynx"];
/// Prefixes of the names of interfaces for containers and virtual machines.
const BRIDGES: [&str; 10] = [
    "docker",
    "podman",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vboxnet",
    "vmware",
    "virtualbox",
];

/// Nothing is sent to find it. IPv4 is preferred, because it is easier to type.
pub fn network_address(may_be_ipv6: bool) -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let routed = with_default_route(&interfaces);
    let usable = interfaces.iter().filter(|one| {
        !one.is_loopback() && !one.is_link_local() && (may_be_ipv6 || one.ip().is_ipv4())
    });
    let best = usable.min_by_key(|one| {
        let route = routed.iter().position(|name| *name == one.name);
        // Windows does not mark a Wintun adapter as point-to-point, but its address has no neighbours.
        let has_no_network = matches!(&one.addr, IfAddr::V4(address) if address.prefixlen == 32);
        let way = Way::of(&one.name, one.is_p2p() || has_no_network, route.is_some());
        (!one.is_oper_up(), way, route, one.ip().is_ipv6())
    });
    best.map(Interface::ip)
}

/// Where an interface leads, with the likeliest way to the class first.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    DefaultRoute,
    /// A real network with no default route, perhaps because a VPN has taken it.
    OtherNetwork,
    TunnelWithDefaultRoute,
    Virtual,
}

impl Way {
    fn of(name: &str, is_point_to_point: bool, has_default_route: bool) -> Self {
        let name = name.to_lowercase();
        let is_among = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        let is_tunnel = is_point_to_point
            || is_among(&TUNNELS)
            || TUNNEL_WORDS.iter().any(|word| name.contains(word));
        if has_default_route && is_tunnel {
            Self::TunnelWithDefaultRoute
        } else if has_default_route {
            Self::DefaultRoute
        } else if is_tunnel || is_among(&BRIDGES) {
            Self::Virtual
        } else {
            Self::OtherNetwork
        }
    }
}

/// The names of the interfaces that have a default route, with the preferred one first.
#[cfg(target_os = "linux")]
fn with_default_route(_: &[Interface]) -> Vec<String> {
    let table = std::fs::read_to_string("/proc/net/route").unwrap_or_default();
    // A default route has a destination and a mask of zero, in the second and eighth columns.
    let default = |row: &str| match row.split_whitespace().collect::<Vec<_>>()[..] {
        [name, "00000000", _, _, _, _, _, "00000000", ..] => Some(name.to_owned()),
        _ => None,
    };
    // The kernel lists the routes to one destination by their metric.
    table.lines().filter_map(default).collect()
}

/// Connecting a UDP socket only chooses its route. The address is one reserved for examples.
#[cfg(not(target_os = "linux"))]
fn with_default_route(interfaces: &[Interface]) -> Vec<String> {
    let socket = std::net::UdpSocket::bind("0.0.0.0:0");
    let source = socket.and_then(|socket| socket.connect("192.0.2.1:9").and(socket.local_addr()));
    let is_source = |one: &&Interface| source.as_ref().is_ok_and(|source| source.ip() == one.ip());
    interfaces.iter().filter(is_source).map(|one| one.name.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::Way;

    #[test]
    fn interfaces_of_other_systems_are_known_by_route_and_name() {
        for (name, has_default_route, way) in [
            ("Wi-Fi", true, Way::DefaultRoute),
            ("vEthernet (External)", true, Way::DefaultRoute),
            ("Ethernet 2", false, Way::OtherNetwork),
            ("en0", false, Way::OtherNetwork),
            ("utun4", true, Way::TunnelWithDefaultRoute),
            ("OpenVPN Wintun", true, Way::TunnelWithDefaultRoute),
            ("NordLynx", true, Way::TunnelWithDefaultRoute),
            ("vEthernet (WSL)", false, Way::Virtual),
            ("VMware Network Adapter VMnet8", false, Way::Virtual),
            ("Tailscale", false, Way::Virtual),
        ] {
            assert_eq!(Way::of(name, false, has_default_route), way, "{name}");
        }
    }
}
