//! The tables that number 3x3 patterns and responses. They are the same for every model.

use std::sync::LazyLock;

use super::responses::ResponseNumbers;
use super::shapes::{Pattern3Flags, ShapeNumbers};
use crate::board::{Neighbors8, Pattern3};

/// A handle on the tables, which spares the hot code a check that they are built.
#[derive(Clone, Copy)]
pub struct LocalTables {
    shapes: &'static ShapeNumbers,
    responses: &'static ResponseNumbers,
}

impl LocalTables {
    pub fn get() -> Self {
        static SHAPES: LazyLock<ShapeNumbers> = LazyLock::new(ShapeNumbers::new);
        static RESPONSES: LazyLock<ResponseNumbers> = LazyLock::new(ResponseNumbers::new);
        Self { shapes: &SHAPES, responses: &RESPONSES }
    }

    /// The number that `shape` shares with its symmetric images.
    #[inline(always)]
    pub fn shape(self, shape: Pattern3) -> usize {
        self.shapes.of(shape)
    }

    #[inline(always)]
    pub fn flags(self, shape: Pattern3) -> Pattern3Flags {
        self.shapes.flags(shape)
    }

    /// The number of the response in each direction from a move with these neighbours.
    #[inline(always)]
    pub fn responses(self, neighbors: Neighbors8) -> [u16; 8] {
        self.responses.of(neighbors)
    }
}
