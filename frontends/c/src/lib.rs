//! The engine as a C library. `../minewire.h` declares these functions and states their contract.

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use minewire::Engine;

const NULL_ENGINE: &CStr =
    cr#"{"ok":false,"error":{"code":"bad_request","message":"the engine is NULL: pass the result of minewire_new()"}}"#;
const NULL_REQUEST: &CStr =
    cr#"{"ok":false,"error":{"code":"bad_json","message":"the request is NULL: send a JSON object such as {\"cmd\":\"hello\"}"}}"#;
const BLANK_REQUEST: &CStr =
    cr#"{"ok":false,"error":{"code":"bad_json","message":"the request is blank: send a JSON object such as {\"cmd\":\"hello\"}"}}"#;
const PANIC: &CStr =
    cr#"{"ok":false,"error":{"code":"internal","message":"this is a bug in minewire, please report it"}}"#;

/// C's `minewire_engine`: an engine, and the last reply that it lent to the caller.
pub struct Handle {
    engine: Engine,
    reply: CString,
}

/// Makes an engine with no games.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn minewire_new() -> Option<Box<Handle>> {
    catch_unwind(|| Box::new(Handle { engine: Engine::new(), reply: CString::default() })).ok()
}

/// Answers one request.
///
/// # Safety
///
/// `request` must be null, or point to a string that ends with a zero byte.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minewire_ask(
    handle: Option<&mut Handle>,
    request: *const c_char,
) -> *const c_char {
    let Some(Handle { engine, reply }) = handle else { return NULL_ENGINE.as_ptr() };
    if request.is_null() {
        return NULL_REQUEST.as_ptr();
    }
    // SAFETY: the pointer is not null, so the caller promises that it is a C string.
    let request = unsafe { CStr::from_ptr(request) }.to_bytes();
    // The engine catches a command's panic itself. This also catches one in parsing or in writing.
    let answer = catch_unwind(AssertUnwindSafe(|| {
        engine.ask(request).map(|line| CString::new(line).expect("JSON escapes a zero byte"))
    }));
    *reply = answer.unwrap_or_else(|_| Some(PANIC.into())).unwrap_or_else(|| BLANK_REQUEST.into());
    reply.as_ptr()
}

/// Frees an engine. Dropping it only frees memory, so it cannot panic.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn minewire_free(handle: Option<Box<Handle>>) {
    drop(handle);
}
