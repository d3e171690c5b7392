//! The `quadrille` command. Each subcommand has a module with its `Arguments` and its `run`.

mod bake;
mod info;
mod output;
mod pairs;
mod picture;
mod progress;
mod run;
mod source;
mod terminal;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// Collision for 2D games: overlapping boxes, and colliders from maps.
#[derive(Parser)]
#[command(name = "quadrille", version)]
enum Command {
    Pairs(pairs::Arguments),
    Bake(bake::Arguments),
    Info(info::Arguments),
    Run(run::Arguments),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Pairs(arguments) => pairs::run(&arguments),
        Command::Bake(arguments) => bake::run(&arguments),
        Command::Info(arguments) => info::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            terminal::tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Whether the reader of standard output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
}
