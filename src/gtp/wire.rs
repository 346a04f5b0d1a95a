//! GTP's framing: lines in, responses out.

use std::io::{self, BufRead, Read, Write};

/// The longest line that is read, far above any real command.
pub const LINE_LIMIT: usize = 1 << 20;

/// One line of input that holds a command.
#[derive(Debug, PartialEq, Eq)]
pub struct Request {
    /// The digits before the command, if any, which the response repeats.
    pub id: String,
    /// The command and its arguments, or `None` if the line is too long.
    pub text: Option<String>,
}

/// The next line that is more than blanks and a comment, or `None` at the end of input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Request>> {
    loop {
        let mut bytes = Vec::new();
        if input.by_ref().take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let is_cut = bytes.len() > LINE_LIMIT && !bytes.ends_with(b"\n");
        if is_cut {
            input.skip_until(b'\n')?;
        }
        let is_whole = !is_cut || bytes.contains(&b'#');
        let line: String = (String::from_utf8_lossy(&bytes).chars())
            .take_while(|&c| c != '#')
            .map(|c| if c == '\t' { ' ' } else { c })
            .filter(|&c| !c.is_control() && c != '\u{feff}')
            .collect();
        let line = line.trim();
        if !line.is_empty() || !is_whole {
            let (id, text) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
            return Ok(Some(Request { id: id.into(), text: is_whole.then(|| text.trim().into()) }));
        }
    }
}

/// Writes a response in one piece. Whatever its text, it has no trailing blank and no empty line
/// but the last, since either would derail some client.
pub fn respond(
    output: &mut impl Write,
    id: &str,
    answer: &Result<String, String>,
) -> io::Result<()> {
    let (mark, text) = match answer {
        Ok(text) => ('=', text),
        Err(text) => ('?', text),
    };
    let mut lines = text.lines().map(str::trim_end);
    let mut response = format!("{mark}{id} {}\n", lines.next().unwrap_or_default());
    lines.filter(|line| !line.is_empty()).for_each(|line| response.extend([line, "\n"]));
    output.write_all((response + "\n").as_bytes())?;
    output.flush()
}
