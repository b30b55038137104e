//! End-to-end tests: the real binary, with real plugins, as a user runs it.

mod support;

mod authors;
mod export;
mod durak_agents;
mod file;
mod manual;
mod outside;
mod page;
mod rules;
mod run;
mod searchers;
mod shards;
mod xiangqi;
mod tictactoe_td;
mod stats;
mod verdicts;
