//! End-to-end tests: the real binary, with real plugins, as a user runs it.

mod support;

mod any_game;
mod authors;
mod blame;
mod bridges;
mod course;
mod durak_agents;
mod engines;
mod export;
mod file;
mod game_authors;
mod go_patterns;
mod manual;
mod many_seats;
mod one_line;
mod outside;
mod outside_results;
mod own_games;
mod page;
mod python_state;
mod rate;
mod released;
mod remote;
mod rules;
mod run;
mod searchers;
mod shards;
mod slurm;
mod slurm_rounds;
mod stats;
mod terminal;
mod tictactoe_td;
mod tune;
mod verdicts;
mod xiangqi;
