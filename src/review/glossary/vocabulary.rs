//! The Go words for what a move does and where it lies. Explanations, the names of shapes and the
//! names of features all take them from here, so that one thing always has one name.

const LINES: [&str; 7] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"];

/// What a move does to the chains beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Capture,
    DoubleAtari,
    Ladder,
    Escape,
    Cut,
    Atari,
    Connection,
}

impl Tactic {
    /// Such as `gives atari`.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Capture => "captures",
            Self::DoubleAtari => "gives double atari",
            Self::Ladder => "starts a ladder",
            Self::Escape => "runs from atari",
            Self::Cut => "cuts",
            Self::Atari => "gives atari",
            Self::Connection => "connects",
        }
    }

    /// The verb with the stones that it acts on, such as `gives atari to two stones`.
    pub fn on(self, stones: &str) -> String {
        let preposition = match self {
            Self::Capture | Self::Cut | Self::Connection => "",
            Self::Atari | Self::DoubleAtari => "to ",
            Self::Ladder => "against ",
            Self::Escape => "with ",
        };
        format!("{} {preposition}{stones}", self.verb())
    }
}

/// Such as `on the third line`, for a `line` from 1 to 7.
pub fn on_line(line: usize) -> String {
    format!("on the {} line", LINES[line - 1])
}

/// Such as `on the 3-4 point`, by its lines from the nearer edge and from the farther one.
pub fn on_corner_point(near: usize, far: usize) -> String {
    format!("on the {near}-{far} point")
}
