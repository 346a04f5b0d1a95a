//! Picks the instruction set at run time, so that a plain build is the fast one.

/// Proof of which instructions this CPU has. Every tier computes the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tier {
    avx2: bool,
}

impl Tier {
    pub const PORTABLE: Self = Self { avx2: false };

    /// The fastest tier that this CPU can run.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = false;
        Self { avx2 }
    }

    pub fn name(self) -> &'static str {
        if self.avx2 { "avx2" } else { "portable" }
    }

    /// Runs a copy of `work` compiled for this tier.
    ///
    /// The instructions reach only code that is inlined into `work`. So the closure and the small
    /// functions it calls are `#[inline(always)]`, and large functions enter through here again.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // A build for a CPU that is known to have AVX2 needs no second copy.
        #[cfg(all(target_arch = "x86_64", not(target_feature = "avx2")))]
        if self.avx2 {
            // SAFETY: only `detect` sets `avx2`, after finding every feature enabled below.
            #[expect(unsafe_code)]
            return unsafe { with_avx2(work) };
        }
        portably(work)
    }
}

#[cfg(all(target_arch = "x86_64", not(target_feature = "avx2")))]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Runs `work` as compiled for every CPU.
#[inline(never)]
pub fn portably<R>(work: impl FnOnce() -> R) -> R {
    work()
}
