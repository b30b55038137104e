//! The engine's side of GTP, version 2.

use std::time::{Duration, Instant};

use anyhow::Result;
use arena_games::Seat;

use super::line::Line;
use super::{Flow, Session, say};
use crate::base::text::printable;
use crate::play::player::{Reply, TurnTime};

const COMMANDS: &str = "protocol_version name version known_command list_commands quit boardsize \
    clear_board komi fixed_handicap place_free_handicap set_free_handicap play genmove undo \
    time_settings time_left final_score showboard set_random_seed";
const SYNTAX: &str = "syntax error";

/// The text after `=`, or after `?`.
type Response = Result<String, &'static str>;

pub struct Server<'a> {
    session: Session<'a>,
    line: Line,
    /// The line before each move, for `undo`.
    earlier: Vec<Line>,
    /// What `time_settings` gives a game, and what each colour has now.
    settings: Option<TurnTime>,
    clocks: [Option<TurnTime>; 2],
}

impl<'a> Server<'a> {
    pub fn new(session: Session<'a>) -> Self {
        let line =
            Line { start: String::new(), moves: Vec::new(), position: session.game().start() };
        Self { session, line, earlier: Vec::new(), settings: None, clocks: [None; 2] }
    }

    pub fn obey(&mut self, command: &str) -> Result<Flow> {
        let command = command.split('#').next().unwrap_or_default().to_lowercase();
        let words: Vec<&str> = command.split_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => return Ok(Flow::Next),
            [id, rest @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            all => ("", all),
        };
        match self.respond(words) {
            Ok(Ok(text)) => say(&format!("={id} {text}\n"))?,
            Ok(Err(why)) => say(&format!("?{id} {why}\n"))?,
            Err(error) => {
                return say(&format!("?{id} {}\n", printable(&error.to_string()))).and(Err(error));
            }
        }
        Ok(if words.first() == Some(&"quit") { Flow::Quit } else { Flow::Next })
    }

    /// An error is the agent's failure, which ends the engine.
    fn respond(&mut self, words: &[&str]) -> Result<Response> {
        let is_known = |name: &str| COMMANDS.split_whitespace().any(|known| known == name);
        let done = |accepted: Option<()>, why| accepted.map(|()| String::new()).ok_or(why);
        Ok(match *words {
            ["protocol_version"] => Ok("2".to_owned()),
            ["name"] => Ok(printable(self.session.name())),
            ["version"] => Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ["known_command", name] => Ok(is_known(name).to_string()),
            ["list_commands"] => Ok(COMMANDS.split_whitespace().collect::<Vec<_>>().join("\n")),
            ["quit", ..] => Ok(String::new()),
            ["boardsize", size] => match self.session.game_with("size", size) {
                Some(game) => {
                    self.session.new_game()?;
                    self.session.set_game(game);
                    self.clear_board()?
                }
                None => Err("unacceptable size"),
            },
            ["clear_board"] => self.clear_board()?,
            ["komi", komi] => {
                let response = done(self.set_komi(komi), "unacceptable komi");
                self.session.prepare().map(|()| response)?
            }
            ["fixed_handicap", count] => self.place_handicap(count, false),
            ["place_free_handicap", count] => self.place_handicap(count, true),
            ["set_free_handicap", ref points @ ..] => self.set_handicap(points),
            ["play", colour, point] => self.play(colour, point),
            ["genmove", colour] => seat(colour).map_or(Ok(Err(SYNTAX)), |it| self.generate(it))?,
            ["undo"] => done(self.undo(), "cannot undo"),
            ["time_settings", main, period, stones] => {
                done(self.set_time(main, period, stones), SYNTAX)
            }
            ["time_left", colour, time, stones] => {
                done(self.set_left(colour, time, stones), SYNTAX)
            }
            ["final_score"] => {
                self.line.position.as_stones().map(|it| it.score_text()).ok_or("cannot score")
            }
            ["showboard"] => Ok(format!("\n{}", self.line.position.draw(None).trim_end())),
            ["set_random_seed", seed] => {
                done(seed.parse().ok().map(|it| self.session.given_seed = Some(it)), SYNTAX)
            }
            [name, ..] if is_known(name) => Err(SYNTAX),
            _ => Err("unknown command"),
        })
    }

    fn clear_board(&mut self) -> Result<Response> {
        (self.line, self.earlier) = (Line::new(self.session.game(), "")?, Vec::new());
        self.clocks = [self.settings; 2];
        self.session.new_game().map(|()| Ok(String::new()))
    }

    fn set_komi(&mut self, komi: &str) -> Option<()> {
        let game = self.session.game_with("komi", &komi.parse::<f32>().ok()?.to_string())?;
        self.line = self.line.in_game(&game)?;
        self.session.set_game(game);
        Some(())
    }

    fn undo(&mut self) -> Option<()> {
        self.line = self.earlier.pop()?.in_game(self.session.game())?;
        Some(())
    }

    /// On the star points. Where the choice is free, GTP allows fewer stones than were asked for.
    fn place_handicap(&mut self, count: &str, is_free: bool) -> Response {
        let (count, rules) = (count.parse::<usize>().map_err(|_| SYNTAX)?, &self.line.position);
        let board = rules.as_stones().ok_or(SYNTAX)?;
        let points = star_points(board.size(), count);
        if points.len() < 2 || count >= board.size().pow(2) || points.len() < count && !is_free {
            return Err("invalid number of stones");
        }
        let text = |point| rules.move_text(board.move_at(Some(point))).to_uppercase();
        let texts: Vec<String> = points.into_iter().map(text).collect();
        let points: Vec<&str> = texts.iter().map(String::as_str).collect();
        self.set_handicap(&points).map(|_| points.join(" "))
    }

    fn set_handicap(&mut self, points: &[&str]) -> Response {
        let rules = &self.line.position;
        let board =
            rules.as_stones().filter(|it| it.stones().is_empty()).ok_or("board not empty")?;
        let stone = |text: &&str| Some((Seat::First, rules.parse_move(text).ok()?));
        let stones: Vec<_> = points.iter().filter_map(stone).collect();
        let line = Line::new(self.session.game(), &board.position_text(&stones, Seat::Second)).ok();
        let has_all = |line: &Line| {
            line.position.as_stones().is_some_and(|it| it.stones().len() == points.len())
        };
        self.line =
            line.filter(|line| points.len() >= 2 && has_all(line)).ok_or("bad vertex list")?;
        Ok(String::new())
    }

    fn play(&mut self, colour: &str, point: &str) -> Response {
        let mut line = self.line.clone();
        line.hand_to(seat(colour).ok_or(SYNTAX)?);
        if !line.position.parse_move(point).is_ok_and(|code| line.play(code)) {
            return Err("illegal move");
        }
        self.earlier.push(std::mem::replace(&mut self.line, line));
        Ok(String::new())
    }

    fn generate(&mut self, seat: Seat) -> Result<Response> {
        let (mut line, began) = (self.line.clone(), Instant::now());
        line.hand_to(seat);
        let clock = &mut self.clocks[seat.index()];
        let (time, legal) =
            (clock.unwrap_or(self.session.usual_time()), line.position.legal_moves());
        let Reply::Move { code, .. } = self.session.choose(&line, seat, &legal, time)? else {
            return Ok(Ok("resign".to_owned()));
        };
        // Not every controller sends `time_left`.
        if let Some(TurnTime { limit: Some(left), increment: Some(_), .. }) = clock {
            *left = left.saturating_sub(began.elapsed());
        }
        line.play(code);
        self.earlier.push(std::mem::replace(&mut self.line, line));
        Ok(Ok(self.line.position.move_text(code).to_uppercase().replace("PASS", "pass")))
    }

    /// With byo-yomi, each move gets its share of a period, and the main time is a reserve.
    fn set_time(&mut self, main: &str, period: &str, stones: &str) -> Option<()> {
        self.settings = match (seconds(main)?, seconds(period)?, stones.parse().ok()?) {
            (main, Duration::ZERO, _) => (!main.is_zero()).then(|| clock(main, 0)),
            (_, _, 0) => None,
            (_, period, stones) => Some(clock(period, stones)),
        };
        self.clocks = [self.settings; 2];
        Some(())
    }

    fn set_left(&mut self, colour: &str, time: &str, stones: &str) -> Option<()> {
        let left = clock(seconds(time)?, stones.parse().ok()?);
        let has_byo_yomi = self.settings.is_some_and(|it| it.increment.is_none());
        let is_main_time = left.increment.is_some();
        self.clocks[seat(colour)?.index()] =
            if has_byo_yomi && is_main_time { self.settings } else { Some(left) };
        Some(())
    }
}

/// GTP's fixed handicap of `count` stones, or of as many as the board has places for.
fn star_points(size: usize, count: usize) -> Vec<(usize, usize)> {
    let count = match size {
        ..7 => return Vec::new(),
        _ if size == 7 || size.is_multiple_of(2) => count.min(4),
        _ => count.min(9),
    };
    let low = if size < 13 { 2 } else { 3 };
    let (middle, high) = (size / 2, size - 1 - low);
    let corners = [(low, low), (high, high), (low, high), (high, low)];
    let sides = [(low, middle), (high, middle), (middle, low), (middle, high)];
    let centre = (count > 4 && count % 2 == 1).then_some((middle, middle));
    let outer = count - usize::from(centre.is_some());
    corners.into_iter().chain(sides).take(outer).chain(centre).collect()
}

/// `time` for so many stones, or for the rest of the game if none.
fn clock(time: Duration, stones: u32) -> TurnTime {
    let increment = (stones == 0).then_some(Duration::ZERO);
    TurnTime { limit: Some(time / stones.max(1)), increment, ..TurnTime::default() }
}

fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse::<f64>().ok()?.clamp(0.0, 1e6)).ok()
}

fn seat(colour: &str) -> Option<Seat> {
    match colour {
        "b" | "black" => Some(Seat::First),
        "w" | "white" => Some(Seat::Second),
        _ => None,
    }
}
