fn main() {
    let mut out = 5u8;
    let _ = ustr::pywrite!(out, "{}", 1);
}
