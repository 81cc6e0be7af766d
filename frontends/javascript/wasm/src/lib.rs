//! The engine as a WebAssembly module. `../src/wasm.ts` is the host that calls it.
//!
//! The host never allocates: it copies each request into a buffer that the module lends it, and
//! copies each reply out of one.

use minewire::Engine;

// SAFETY: the host gives these functions with these signatures, and only `read_request` writes to
// the module's memory.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds from a fixed start.
    safe fn now() -> f64;
    safe fn random_seed() -> u64;
    /// Fills `buffer` with the request whose length was given to `ask`.
    fn read_request(buffer: *mut u8);
    safe fn write_reply(text: *const u8, length: usize);
    /// Says why the module is about to trap.
    safe fn report_panic(text: *const u8, length: usize);
}

/// An engine that lives as long as the module's instance.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn new_engine() -> Box<Engine> {
    std::panic::set_hook(Box::new(|panic| {
        let cause = panic.to_string();
        report_panic(cause.as_ptr(), cause.len());
    }));
    Box::new(Engine::with_sources(|| now() as u64, || random_seed()))
}

/// Answers the host's request, which is `length` bytes long.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn ask(engine: &mut Engine, length: usize) {
    let mut request = vec![0; length];
    // SAFETY: the host writes `length` bytes, and the buffer holds that many.
    unsafe { read_request(request.as_mut_ptr()) };
    let reply = engine.ask(request).unwrap_or_default();
    write_reply(reply.as_ptr(), reply.len());
}
