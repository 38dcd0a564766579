
// A copy command for each of many small changes would cost more than the changes. So they
// go up together, each item after its index, and a thread puts each word in its place.

@group(0) @binding(1) var<storage, read> patches: array<u32>;
@group(1) @binding(0) var<storage, read_write> words: array<u32>;

@compute @workgroup_size(256)
fn scatter(@builtin(global_invocation_id) thread: vec3u) {
    let item = thread.x / call.stride;
    if item < call.count {
        let at = call.first + item * (call.stride + 1u);
        let word = thread.x % call.stride;
        words[patches[at] * call.stride + word] = patches[at + 1u + word];
    }
}
