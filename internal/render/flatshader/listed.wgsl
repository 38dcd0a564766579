
@group(0) @binding(5) var<storage, read> work: array<u32>;

// item_of returns the sprite or segment that a vertex belongs to, or NO_ITEM past the last.
fn item_of(instance: u32, vertex: u32) -> u32 {
    let n = instance * BUNDLE + (vertex >> 2u);
    if call.work == 0u {
        return select(NO_ITEM, call.first + n, n < call.count);
    }
    if n >= work[call.work + WORK_CHOSEN] {
        return NO_ITEM;
    }
    return work[call.work + WORK_LIST + n];
}
