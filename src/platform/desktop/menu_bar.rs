//! The menu bar of macOS.

/// Lets Cmd+Q reach the window as a key. The menu's Quit would take it first, and that ends the
/// process with no question about unsaved work. Call this on the main thread.
#[cfg(target_os = "macos")]
pub fn release_quit_key() {
    use objc2_app_kit::NSApplication;
    use objc2_foundation::{MainThreadMarker, NSString};

    let menu = MainThreadMarker::new()
        .and_then(|main_thread| NSApplication::sharedApplication(main_thread).mainMenu())
        .and_then(|bar| bar.itemArray().firstObject())
        .and_then(|first| first.submenu());
    let Some(menu) = menu else { return };
    for item in menu.itemArray().to_vec() {
        if item.keyEquivalent().to_string() == "q" {
            item.setKeyEquivalent(&NSString::new());
        }
    }
}

/// Other systems leave the keys to the window.
#[cfg(not(target_os = "macos"))]
pub fn release_quit_key() {}
