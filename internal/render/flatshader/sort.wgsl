
// Culling with a counter that threads race for would shuffle the survivors, and what
// overlaps would flicker. This is a counting sort, which keeps their order:
//
//   count    each workgroup ranks its 256 items within their layers, and counts each layer
//   scan     each layer's counts become running totals
//   scatter  an item's place is the lower layers' totals, plus its workgroup's, plus its rank
//
// After a call's list in the work buffer come a mark for each item, and the counts, layer by layer.

// The first item of each span, and how many the spans before it have.
@group(0) @binding(1) var<storage, read> spans: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> work: array<u32>;

const GROUP: u32 = 256u;

var<workgroup> members: array<atomic<u32>, 256>; // a bit for each thread, in each layer
var<workgroup> sums: array<u32, 256>;

fn group_count() -> u32 { return (call.count + GROUP - 1u) / GROUP; }
fn mark_at(n: u32) -> u32 { return call.work + WORK_LIST + call.count + n; }
fn count_at(bin: u32, group: u32) -> u32 { return mark_at(call.count) + bin * group_count() + group; }

fn nth_item(n: u32) -> u32 {
    var low = call.first_span;
    var high = low + call.spans;
    while high - low > 1u {
        let middle = (low + high) >> 1u;
        if spans[middle].y <= n {
            low = middle;
        } else {
            high = middle;
        }
    }
    return spans[low].x + n - spans[low].y;
}

// members_before counts the threads below one that are in a layer.
fn members_before(bin: u32, thread: u32) -> u32 {
    var total = 0u;
    for (var word = 0u; 32u * word < thread; word++) {
        total += countOneBits(atomicLoad(&members[8u * bin + word]) << (32u - min(thread - 32u * word, 32u)));
    }
    return total;
}

@compute @workgroup_size(256)
fn count(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    atomicStore(&members[thread], 0u);
    workgroupBarrier();
    let n = group.x * GROUP + thread;
    var bin = NO_ITEM;
    if n < call.count {
        bin = bin_of(nth_item(n));
    }
    if bin != NO_ITEM {
        atomicOr(&members[8u * bin + (thread >> 5u)], 1u << (thread & 31u));
    }
    workgroupBarrier();
    if bin != NO_ITEM {
        work[mark_at(n)] = bin * GROUP + members_before(bin, thread);
    } else if n < call.count {
        work[mark_at(n)] = NO_ITEM;
    }
    if thread < call.bins {
        work[count_at(thread, group.x)] = members_before(thread, GROUP);
    }
}

@compute @workgroup_size(256)
fn scan(@builtin(workgroup_id) bin: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = (group_count() + GROUP - 1u) / GROUP;
    let first = thread * share;
    let end = min(first + share, group_count());
    var sum = 0u;
    for (var group = first; group < end; group++) {
        sum += work[count_at(bin.x, group)];
    }
    sums[thread] = sum;
    workgroupBarrier();
    if first >= end {
        return;
    }
    var total = 0u;
    for (var earlier = 0u; earlier < thread; earlier++) {
        total += sums[earlier];
    }
    for (var group = first; group < end; group++) {
        let own = work[count_at(bin.x, group)];
        work[count_at(bin.x, group)] = total;
        total += own;
    }
    if end == group_count() {
        work[call.work + WORK_TOTALS + bin.x] = total;
    }
}

fn total_below(bin: u32) -> u32 {
    var total = 0u;
    for (var lower = 0u; lower < bin; lower++) {
        total += work[call.work + WORK_TOTALS + lower];
    }
    return total;
}

@compute @workgroup_size(256)
fn scatter(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let n = group.x * GROUP + thread;
    if n == 0u {
        let chosen = total_below(call.bins);
        work[call.work] = 6u * BUNDLE;
        work[call.work + 1u] = (chosen + BUNDLE - 1u) / BUNDLE;
        work[call.work + 2u] = 0u;
        work[call.work + 3u] = 0u;
        work[call.work + 4u] = 0u;
        work[call.work + WORK_CHOSEN] = chosen;
    }
    if n >= call.count {
        return;
    }
    let mark = work[mark_at(n)];
    if mark != NO_ITEM {
        let bin = mark / GROUP;
        work[call.work + WORK_LIST + total_below(bin) + work[count_at(bin, group.x)] + mark % GROUP] = nth_item(n);
    }
}
