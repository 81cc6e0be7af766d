//! The fields of requests and replies, apart from `id`, `ok` and `cmd`. The schemas are made from
//! these types, and their doc comments become the descriptions.

pub mod file_payload;
pub mod lists;
pub mod replies;
pub mod requests;
pub mod scalars;
pub mod solver_replies;
pub mod solver_requests;
mod views;
