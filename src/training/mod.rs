//! Remaking the evaluation's weights.
