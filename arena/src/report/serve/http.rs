//! Requests and their answers.
//!
//! | `GET` | Gives |
//! |---|---|
//! | `/` | The page |
//! | `/part?id=ANCHOR` | An agent's view, or a match with its details |
//! | `/games?FILTERS` | A list of games |
//! | `/game?id=ID` | One game for the viewer |

use std::convert::Infallible;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use hyper::header::{self, HeaderValue};
use hyper::http::request::Parts;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;

use super::hosts::Hosts;
use super::reader::Reader;
use super::watcher::{Health, Watcher};
use crate::bad_input;
use crate::base::error::is_bad_input;

/// Each takes a descriptor, of which the run beside it needs its share.
const MAX_CONNECTIONS: usize = 256;
const MAX_ANSWERS_AT_ONCE: usize = 8;
const IDLE_TIME: Duration = Duration::from_secs(10);

const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";

pub(super) struct Site {
    pub hosts: Hosts,
    pub watcher: Arc<Watcher>,
    pub reader: Reader,
}

#[derive(Deserialize)]
struct Named {
    id: String,
}

/// What a thread runs to serve `site` for ever.
pub(super) fn server(listener: TcpListener, site: Site) -> Result<impl FnOnce() + Send> {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.enable_all().max_blocking_threads(MAX_ANSWERS_AT_ONCE).build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    Ok(move || runtime.block_on(accept(listener, Arc::new(site))))
}

async fn accept(listener: tokio::net::TcpListener, site: Arc<Site>) {
    let room = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = room.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let site = site.clone();
        let service = service_fn(move |request: Request<_>| {
            let (site, (head, _)) = (site.clone(), request.into_parts());
            async move {
                let answer = tokio::task::spawn_blocking(move || site.answer(&head)).await;
                let failed = |_| {
                    response(StatusCode::INTERNAL_SERVER_ERROR, TEXT, "The server failed.".into())
                };
                Ok::<_, Infallible>(answer.unwrap_or_else(failed))
            }
        });
        tokio::spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIME).half_close(true);
            let _ = http.serve_connection(TokioIo::new(stream), service).await;
            drop(place);
        });
    }
}

impl Site {
    fn answer(&self, request: &Parts) -> Response<String> {
        let mut named =
            request.headers.get_all(header::HOST).iter().map(|it| it.to_str().unwrap_or(""));
        let is_own =
            matches!((named.next(), named.next()), (Some(host), None) if self.hosts.admit(host));
        if !is_own || request.uri.authority().is_some_and(|it| !self.hosts.admit(it.as_str())) {
            let why = "This server does not answer to that host name. Use the address that it printed, or start it with --allow-host NAME.";
            return response(StatusCode::FORBIDDEN, TEXT, why.into());
        }
        if request.method != Method::GET && request.method != Method::HEAD {
            let mut refusal =
                response(StatusCode::METHOD_NOT_ALLOWED, TEXT, "This server only reads.".into());
            refusal.headers_mut().insert(header::ALLOW, HeaderValue::from_static("GET, HEAD"));
            return refusal;
        }
        let edition = || self.watcher.current();
        let (kind, body) = match request.uri.path() {
            "/" | "/report.html" => return self.page(request),
            "/part" => (HTML, query(request).and_then(|Named { id }| edition().snapshot.part(&id))),
            "/game" => {
                (JSON, query(request).and_then(|Named { id }| self.reader.game(edition(), &id)))
            }
            "/games" => (JSON, query(request).and_then(|it| self.reader.games(&edition(), &it))),
            _ => (TEXT, Err(bad_input!("There is no such page. The report is at /."))),
        };
        match body {
            Ok(body) => response(StatusCode::OK, kind, body),
            Err(error) if is_bad_input(&error) => {
                response(StatusCode::NOT_FOUND, TEXT, format!("{error:#}"))
            }
            Err(error) => response(StatusCode::INTERNAL_SERVER_ERROR, TEXT, format!("{error:#}")),
        }
    }

    fn page(&self, request: &Parts) -> Response<String> {
        let (edition, health) = self.watcher.latest();
        let mut page = match request.headers.get(header::IF_NONE_MATCH) {
            Some(known) if *known == edition.tag => {
                response(StatusCode::NOT_MODIFIED, HTML, String::new())
            }
            _ => response(StatusCode::OK, HTML, edition.snapshot.html.clone()),
        };
        let state = match health {
            Health::Live => "live",
            Health::Unreadable => "unreadable",
            Health::Ended => "ended",
        };
        page.headers_mut().insert("arena-state", HeaderValue::from_static(state));
        page.headers_mut()
            .extend(edition.tag.parse().ok().map(|tag: HeaderValue| (header::ETAG, tag)));
        self.watcher.told(health);
        page
    }
}

fn query<T: DeserializeOwned>(request: &Parts) -> Result<T> {
    serde_urlencoded::from_str(request.uri.query().unwrap_or_default())
        .map_err(|error| bad_input!("The address is not understood: {error}."))
}

fn response(status: StatusCode, kind: &'static str, body: String) -> Response<String> {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    for (name, value) in [
        ("content-type", kind),
        ("cache-control", "no-store"),
        ("x-content-type-options", "nosniff"),
        ("cross-origin-resource-policy", "same-origin"),
        ("content-security-policy", "frame-ancestors 'self'"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
