fn main() {
    let text = ".2f";
    ustr::spec!(text);
}
