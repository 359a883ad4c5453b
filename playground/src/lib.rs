//! Everything that the playground does, apart from drawing and reading the controls. The page in `page` sends it
//! requests as JSON, and `page/src/protocol.ts` has their types.

mod check;
mod document;
mod edit;
mod files;
mod game;
mod plan;
mod requests;
mod review;
mod site;
mod summary;
mod view;
mod wasm;
