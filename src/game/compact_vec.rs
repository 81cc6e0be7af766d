//! Growing and shrinking lists with little to spare, since a process may hold 100,000 games.

pub fn push<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(16 + list.len() / 4);
    }
    list.push(item);
}

/// Gives memory back once most of it is unused: the limits count only what is kept.
pub fn truncate<T>(list: &mut Vec<T>, length: usize) {
    list.truncate(length);
    if list.capacity() > 64 + 4 * length {
        list.shrink_to(2 * length);
    }
}
