//! The names that the server answers to. Another site can point a name of its own at this machine,
//! and would then read the page through its visitor's browser. It cannot do so with a number.

use std::fs;
use std::net::IpAddr;

use hyper::http::uri::Authority;

pub(super) struct Hosts {
    is_public: bool,
    names: Vec<String>,
}

impl Hosts {
    pub fn new<'a>(is_public: bool, named: impl Iterator<Item = &'a String>) -> Self {
        let own = fs::read_to_string("/proc/sys/kernel/hostname").ok().filter(|_| is_public);
        let names = named.cloned().chain(own).chain(["localhost".to_owned()]);
        Self { is_public, names: names.map(|name| host_of(name.trim()).unwrap_or(name)).collect() }
    }

    /// Any port will do, as a tunnel changes it.
    pub fn admit(&self, header: &str) -> bool {
        host_of(header).is_some_and(|host| {
            let number = host.parse::<IpAddr>();
            self.names.contains(&host) || number.is_ok_and(|it| self.is_public || it.is_loopback())
        })
    }
}

fn host_of(text: &str) -> Option<String> {
    let authority = text.parse::<Authority>().ok().filter(|_| !text.contains('@'))?;
    Some(authority.host().trim_matches(['[', ']']).trim_end_matches('.').to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_its_own_names_and_numbers_are_admitted() {
        let named = ["Arena.test".to_owned()];
        let [private, public] = [false, true].map(|it| Hosts::new(it, named.iter()));
        for host in ["localhost", "LOCALHOST.:80", "127.0.0.1:9", "[::1]:9", "arena.test:443"] {
            assert!(private.admit(host) && public.admit(host), "{host}");
        }
        for host in ["", "other.test", "localhost.other.test", "127.0.0.1.test", "x@localhost"] {
            assert!(!private.admit(host) && !public.admit(host), "{host}");
        }
        assert!(!private.admit("192.0.2.7") && public.admit("192.0.2.7"));
    }
}
