fn main() {
    let text = String::new();
    let _ = ustr::pyformat!(text + "%d" % 1);
}
