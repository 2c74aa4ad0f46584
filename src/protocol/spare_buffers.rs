//! Buffers for replies, which go from player to player so that an idle one holds none.
//!
//! Under load more replies wait at once than the allocator keeps on its fast path.

use bytes::BytesMut;
use std::cell::RefCell;

/// Holds most replies.
const CAPACITY: usize = 1000;
const MOST_KEPT: usize = 128;

thread_local!(static SPARE: RefCell<Vec<BytesMut>> = const { RefCell::new(Vec::new()) });

pub fn take() -> BytesMut {
    SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(|| BytesMut::with_capacity(CAPACITY))
}

/// One that has grown for a long reply is freed.
pub fn give_back(mut buffer: BytesMut) {
    buffer.clear();
    if !buffer.try_reclaim(CAPACITY + 1) && buffer.try_reclaim(CAPACITY) {
        SPARE.with_borrow_mut(|spare| spare.extend((spare.len() < MOST_KEPT).then_some(buffer)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bytes::Buf;

    #[test]
    fn a_buffer_comes_back_empty_and_few_are_kept() {
        let mut used = take();
        let start = used.as_ptr();
        used.extend_from_slice(b"It is your turn.");
        used.advance(5);
        give_back(used);
        let again = take();
        assert_eq!((again.as_ptr(), again.len(), again.capacity()), (start, 0, CAPACITY));

        let mut grown = BytesMut::zeroed(50 * CAPACITY);
        grown.advance(49 * CAPACITY);
        give_back(grown);
        assert_eq!(SPARE.with_borrow(Vec::len), 0);
        (0..1000).for_each(|_| give_back(BytesMut::with_capacity(CAPACITY)));
        assert_eq!(SPARE.with_borrow(Vec::len), MOST_KEPT);
    }
}
