//! The Go Text Protocol, version 2, with the extensions that clients use. This layer holds no
//! knowledge of Go.

mod archive;
mod commands;
mod display;
mod inbox;
mod outbox;
mod session;
mod statistics;
mod transcript;

use std::io::{self, BufRead, Write};

pub(crate) use self::inbox::Inbox;
use self::outbox::Outbox;
use self::session::Session;
use crate::engine::Engine;

/// Answers GTP commands until `quit` or the end of input.
///
/// A bad command gets a `?` response and changes nothing. It is an error only if a stream fails,
/// or the transcript or the folder for games cannot be made. A thread reads `input`, so that a
/// line can cut a search short; after `quit` it ends with the next line or the end of input.
pub fn serve_gtp(
    engine: Engine,
    input: impl BufRead + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    serve_inbox(engine, Inbox::new(input)?, output, false)
}

/// `has_set_rules` says that the user named the rules, even if they are the default ones.
pub(crate) fn serve_inbox(
    engine: Engine,
    inbox: Inbox,
    mut output: impl Write,
    has_set_rules: bool,
) -> io::Result<()> {
    let session = Session::new(engine, inbox, Outbox::new(&mut output));
    let mut session = session.map_err(io::Error::other)?;
    session.has_set_rules |= has_set_rules;
    let served = serve(&mut session);
    session.leave_game();
    served
}

fn serve(session: &mut Session<'_>) -> io::Result<()> {
    while !session.has_quit
        && let Some(request) = session.next_request()?
        // A transcript that is played back while it is appended to would never end.
        && !session.outbox.transcript.as_ref().is_some_and(|it| it.has_written(&request))
    {
        session.outbox.begin(&request);
        let answer = match &request.text {
            Some(text) => commands::execute(session, text),
            None => Err(format!("line is longer than the limit of {} bytes", inbox::LINE_LIMIT)),
        };
        session.outbox.finish(&answer)?;
    }
    Ok(())
}
