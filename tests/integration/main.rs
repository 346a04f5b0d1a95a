//! Every integration test is in this one binary, so that the tests link once.

mod analysis;
mod architecture;
mod book;
mod cli;
mod common;
mod compat;
mod controllers;
mod data;
mod ending;
mod endurance;
mod files;
mod gnugo;
mod gtp;
mod json_analysis;
mod katago_gtp;
mod labelled;
mod library;
mod limits;
mod matches;
mod play;
mod positions;
mod review;
mod search;
mod streams;
mod training;
mod tsumego;
