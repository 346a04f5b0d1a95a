//! The Go Text Protocol, version 2. This layer holds no knowledge of Go.

mod commands;
mod session;
mod wire;

use std::io::{self, BufRead, Write};

use self::session::Session;
use crate::engine::Engine;

/// Answers GTP commands until `quit` or the end of input.
///
/// A bad command gets a `?` response and changes nothing. Only a failure of the streams is an error.
pub fn serve_gtp(
    engine: Engine,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut session = Session::new(engine);
    while !session.has_quit
        && let Some(request) = wire::read(&mut input)?
    {
        let answer = match &request.text {
            Some(text) => commands::execute(&mut session, text),
            None => Err(format!("line is longer than the limit of {} bytes", wire::LINE_LIMIT)),
        };
        log::trace!("{request:?} -> {answer:?}");
        wire::respond(&mut output, &request.id, &answer)?;
    }
    Ok(())
}
