//! The user's choice of index.

/// How boxes are found. Every method gives the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Method(pub(super) Kind);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Auto,
    BruteForce,
}

impl Method {
    /// The default, and the fastest. It fits itself to the boxes.
    pub const fn auto() -> Self {
        Self(Kind::Auto)
    }

    /// Tests every box against every other.
    pub const fn brute_force() -> Self {
        Self(Kind::BruteForce)
    }
}
