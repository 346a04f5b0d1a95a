//! How features that come in tables are numbered.

/// The place of a feature's weight. Of a move's features the families come first, then the large
/// patterns, then the conjunctions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FeatureId(pub u32);

impl FeatureId {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Defines an enum of tables, from the lengths of each one's axes.
macro_rules! families {
    ($(#[$about:meta])* $name:ident; $($(#[$doc:meta])* $family:ident: [$($axis:expr),+],)*) => {
        $(#[$about])*
        ///
        /// Each variant's comment lists the table's axes, parted by semicolons. Files store a family
        /// under its name. To change what a family means, or its axes, give it a new name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$doc])* $family,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$family),*];
            /// The number of features in all the families.
            pub const TOTAL: usize = Self::STARTS[Self::ALL.len()];

            const STARTS: [usize; Self::ALL.len() + 1] = {
                let lengths = [$(1 $(* $axis)+),*];
                let (mut starts, mut family) = ([0; Self::ALL.len() + 1], 0);
                while family < lengths.len() {
                    starts[family + 1] = starts[family] + lengths[family];
                    family += 1;
                }
                starts
            };

            pub fn name(self) -> &'static str {
                [$(stringify!($family)),*][self as usize]
            }

            #[inline(always)]
            pub const fn axes(self) -> &'static [usize] {
                match self {
                    $(Self::$family => const { &[$($axis),+] },)*
                }
            }

            /// The places of the family's weights.
            pub fn range(self) -> std::ops::Range<usize> {
                Self::STARTS[self as usize]..Self::STARTS[self as usize + 1]
            }

            /// The feature with these values on the family's axes. The last place on an axis stands for
            /// all larger values too.
            #[inline(always)]
            pub fn at<const N: usize>(self, mut values: [usize; N]) -> FeatureId {
                for (value, length) in values.iter_mut().zip(self.axes()) {
                    *value = (length - 1).min(*value);
                }
                self.exactly(values)
            }

            /// Like [`Self::at`] for values that are known to be in range, which spares playouts the
            /// clamping.
            #[inline(always)]
            pub fn exactly<const N: usize>(self, values: [usize; N]) -> FeatureId {
                debug_assert_eq!(N, self.axes().len());
                let mut index = 0;
                for (value, &length) in values.into_iter().zip(self.axes()) {
                    debug_assert!(value < length);
                    index = index * length + value;
                }
                FeatureId((Self::STARTS[self as usize] + index) as u32)
            }
        }
    };
}
pub(crate) use families;
