//! Dates, times and numbers of other crates, printed as their Python counterparts.
