fn main() {
    let template = 4.5;
    let _ = ustr::pyformat!(template, 1);
}
