//! The report page over HTTP, while a run adds to it or afterwards.
//!
//! One thread speaks HTTP, `watcher` keeps the page up to date, and `reader` fetches games. Nothing
//! is written, and no path of a request ever names a file.

mod hosts;
mod http;
mod reader;
mod watcher;

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::path::{self, Path};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::bad_input;
use hosts::Hosts;
use reader::Reader;
use watcher::Watcher;

/// Below those that Linux hands out by itself.
const FIRST_PORT: u16 = 20_000;
const PORTS: u16 = 10_000;
const PORTS_TRIED: u16 = 50;
/// So long at most does a finished run wait for an open page to fetch its last results.
const FAREWELL: Duration = Duration::from_secs(5);

/// Where the page is served.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "The live page")]
pub struct Listen {
    /// The port, or 0 for any that is free [default: one that follows from the results folder]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on. With 0.0.0.0, all who reach this machine can read the report
    /// [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    host: Option<String>,
    /// Also answer to this host name, as behind a proxy. May be given several times
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
}

impl Listen {
    pub fn is_given(&self) -> bool {
        self.port.is_some() || self.host.is_some() || !self.allow_host.is_empty()
    }

    /// These flags, for another process.
    pub fn words(&self) -> Vec<String> {
        let port = self.port.iter().map(|port| format!("--port={port}"));
        let host = self.host.iter().map(|host| format!("--host={host}"));
        port.chain(host)
            .chain(self.allow_host.iter().map(|name| format!("--allow-host={name}")))
            .collect()
    }

    fn address(&self) -> Result<IpAddr> {
        let Some(host) = &self.host else { return Ok(Ipv4Addr::LOCALHOST.into()) };
        let found = (host.trim_matches(['[', ']']), 0).to_socket_addrs();
        let first = found.ok().and_then(|found| found.map(|it| it.ip()).min());
        first.ok_or_else(|| {
            bad_input!(
                "--host: `{host}` is no address. Give one such as 127.0.0.1, or 0.0.0.0 for all"
            )
        })
    }

    /// A folder keeps its port, so an open page finds the next run or server again.
    fn bind(&self, dir: &Path) -> Result<TcpListener> {
        let whole: path::PathBuf = path::absolute(dir)?.components().collect();
        let hash = blake3::hash(whole.as_os_str().as_encoded_bytes());
        let own = FIRST_PORT + u16::from_le_bytes([hash.as_bytes()[0], hash.as_bytes()[1]]) % PORTS;
        let (address, mut port) = (self.address()?, self.port.unwrap_or(own));
        // The server of a run that was just killed may need a moment to let go.
        let is_taken = |_: &u32| port != 0 && TcpListener::bind((address, port)).is_err();
        (0..10).take_while(is_taken).for_each(|_| thread::sleep(Duration::from_millis(50)));
        loop {
            match TcpListener::bind((address, port)) {
                Ok(listener) => return Ok(listener),
                Err(error)
                    if error.kind() == ErrorKind::AddrInUse
                        && self.port.is_none()
                        && port < own + PORTS_TRIED =>
                {
                    port += 1
                }
                Err(error) => {
                    let place = SocketAddr::from((address, port));
                    let flag = if error.kind() == ErrorKind::AddrNotAvailable {
                        "--host"
                    } else {
                        "--port"
                    };
                    return Err(bad_input!(
                        "cannot listen on {place}: {error}. Choose another {flag}"
                    ));
                }
            }
        }
    }
}

/// It serves until the process ends.
pub struct Server {
    pub address: String,
    pub is_public: bool,
    watcher: Arc<Watcher>,
    reader: Reader,
}

impl Server {
    /// `dir` need hold no results yet. `games` are the copies that `--game` names.
    pub fn start(dir: &Path, listen: &Listen, games: &[String]) -> Result<Self> {
        let listener = listen.bind(dir)?;
        let mut place = listener.local_addr()?;
        let is_public = !place.ip().is_loopback();
        let hosts = Hosts::new(is_public, listen.host.iter().chain(&listen.allow_host));
        if place.ip().is_unspecified() {
            place.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let (watcher, reader) = (Watcher::start(dir)?, Reader::start(dir, games)?);
        let site = http::Site { hosts, watcher: watcher.clone(), reader: reader.clone() };
        thread::Builder::new().name("http".into()).spawn(http::server(listener, site)?)?;
        Ok(Self { address: format!("http://{place}/"), is_public, watcher, reader })
    }

    /// Lets an open page fetch the final results. Returns at once if nobody is watching.
    pub fn see_off(&self) {
        self.watcher.see_off(FAREWELL);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.reader.close();
    }
}
