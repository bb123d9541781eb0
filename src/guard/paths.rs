//! Tells when two paths lead to one file.

use std::path::{Component, Path, PathBuf};

/// Linux follows no more symbolic links than this in one path.
const MAX_LINKS: usize = 40;

/// Where a write to `path` would land. Unlike `canonicalize`, this needs neither the file nor its folders to exist.
pub(super) fn resolved(path: &Path) -> PathBuf {
    resolved_within(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), &mut { MAX_LINKS })
}

fn resolved_within(path: &Path, links_left: &mut usize) -> PathBuf {
    let mut place = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            place.pop();
            continue;
        }
        place.push(component);
        if let Ok(real) = place.canonicalize() {
            place = real;
        } else if let (Ok(target), 1..) = (place.read_link(), *links_left) {
            *links_left -= 1;
            place.pop();
            place = resolved_within(&place.join(target), links_left);
        }
    }
    place
}

/// The device and inode. The same-file crate would open the file, and closing a corpus drops SQLite's locks.
#[cfg(unix)]
pub(super) fn file_id(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|metadata| (metadata.dev(), metadata.ino()))
}

/// Hard links are not detected here. That is safe, since a file is replaced and never written into.
#[cfg(not(unix))]
pub(super) fn file_id(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}
