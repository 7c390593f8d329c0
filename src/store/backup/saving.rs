//! Writes the user's folder to a zip in `exports`.

use super::FILES_PER_STEP;
use super::{BYTES_PER_STEP, COMMENT, MAX_FILE_BYTES, check_limits, file_too_large, is_left_out};
use crate::store::date::Date;
use crate::store::files::Files;
use crate::store::filesystem::{OpenFile, io_error};
use crate::text::Problem;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use std::collections::{HashSet, VecDeque};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

const CANNOT_SAVE: &str = "cannot save the backup";

/// A backup in progress. Dropping it early removes the unfinished zip.
pub struct SaveJob {
    files: Files,
    path: PathBuf,
    /// `None` once the zip is complete.
    zip: Option<ZipArchiveWriter<BufWriter<Appender>>>,
    /// The files still to be added, each with its name in the zip and its absolute path.
    waiting: VecDeque<(String, PathBuf)>,
    total: usize,
    saved: usize,
    unpacked_bytes: u64,
    /// The size of the largest file so far, as a guess at the size of the next ones.
    largest: u64,
    problems: Vec<Problem>,
}

pub struct SavedBackup {
    pub path: PathBuf,
    pub files: usize,
    /// One for each file or folder that had to be left out.
    pub problems: Vec<Problem>,
}

struct Appender(Box<dyn OpenFile>);

impl Write for Appender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.append(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl SaveJob {
    pub fn start(files: &Files) -> Result<Self, Problem> {
        let mut problems = Vec::new();
        let list = files_to_save(files, &mut problems)?;
        let name = format!("moonsnake_backup_{}.zip", Date::now().in_file_name());
        let (path, file) =
            files.open_numbered(&files.exports_folder().join(name), &[], CANNOT_SAVE)?;
        let mut zip = ZipArchiveWriter::new(BufWriter::with_capacity(1 << 16, Appender(file)));
        zip.set_comment(COMMENT);
        Ok(Self {
            files: files.clone(),
            path,
            zip: Some(zip),
            total: list.len(),
            waiting: list.into(),
            saved: 0,
            unpacked_bytes: 0,
            largest: 0,
            problems,
        })
    }

    /// Returns how many files have been handled, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.total - self.waiting.len(), self.total)
    }

    /// Adds a few more files. Returns the result once all are in. After that or an error, the job
    /// must be dropped.
    pub fn step(&mut self) -> Result<Option<SavedBackup>, Problem> {
        if self.files.fs.is_fetching() {
            return Ok(None);
        }
        let bytes_before = self.unpacked_bytes;
        for _ in 0..FILES_PER_STEP {
            let Some((name, path)) = self.waiting.front().cloned() else {
                return self.finish().map(Some);
            };
            match self.files.fs.read(&path, MAX_FILE_BYTES + 1) {
                Ok(bytes) if bytes.len() as u64 > MAX_FILE_BYTES => {
                    self.problems.push(file_too_large(&name));
                }
                Ok(bytes) => self.add(&name, &path, &bytes)?,
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.fetch_ahead();
                    break;
                }
                // It was deleted after the folder was listed.
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => self.problems.push(io_error("cannot read it", name.as_ref(), &error)),
            }
            self.waiting.pop_front();
            if self.unpacked_bytes - bytes_before >= BYTES_PER_STEP {
                break;
            }
        }
        Ok(None)
    }

    /// Asks the browser's storage for as many files as the next step is likely to take.
    fn fetch_ahead(&self) {
        let guessed_size = self.largest.max(BYTES_PER_STEP >> self.saved.min(5));
        let count = (BYTES_PER_STEP / guessed_size) as usize;
        for (_, path) in self.waiting.iter().take(count) {
            _ = self.files.fs.read(path, 0);
        }
    }

    fn add(&mut self, name: &str, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let Some(zip) = &mut self.zip else { return Ok(()) };
        let modified = self.files.fs.metadata(path).ok().and_then(|found| found.modified);
        let date = modified.map_or_else(Date::now, Date::from);
        compress(zip, name, date, bytes).map_err(|error| cannot_save(&self.path, error))?;
        self.saved += 1;
        self.unpacked_bytes += bytes.len() as u64;
        self.largest = self.largest.max(bytes.len() as u64);
        check_limits(self.saved as u64, zip.stream_offset(), self.unpacked_bytes)
    }

    fn finish(&mut self) -> Result<SavedBackup, Problem> {
        if let Some(zip) = self.zip.take() {
            let written = zip.finish().and_then(|mut file| Ok(file.flush()?));
            let written = written.map_err(|error| cannot_save(&self.path, error)).and_then(|()| {
                let size = self.files.fs.metadata(&self.path).map_or(0, |found| found.size);
                check_limits(self.saved as u64, size, self.unpacked_bytes)
            });
            written.inspect_err(|_| _ = self.files.fs.remove(&self.path))?;
        }
        let problems = std::mem::take(&mut self.problems);
        Ok(SavedBackup { path: self.path.clone(), files: self.saved, problems })
    }
}

impl Drop for SaveJob {
    fn drop(&mut self) {
        // The file is removed while it is still open, since a page downloads it as soon as it is
        // closed.
        if self.zip.is_some() {
            _ = self.files.fs.remove(&self.path);
        }
    }
}

pub(super) fn compress(
    zip: &mut ZipArchiveWriter<impl Write>,
    name: &str,
    date: Date,
    bytes: &[u8],
) -> Result<(), rawzip::Error> {
    let (mut entry, config) = zip
        .new_file(name)
        .compression_method(CompressionMethod::DEFLATE)
        .last_modified(UtcDateTime::from_unix(date.0))
        .start()?;
    let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
    writer.write_all(bytes)?;
    let (encoder, descriptor) = writer.finish()?;
    encoder.finish()?;
    entry.finish(descriptor)?;
    Ok(())
}

fn cannot_save(path: &Path, error: rawzip::Error) -> Problem {
    let error = match error.into_kind() {
        rawzip::ErrorKind::IO(error) => error,
        other => io::Error::other(other.to_string()),
    };
    io_error(CANNOT_SAVE, path, &error)
}

/// Lists the user's folder at any depth, and adds a problem for each folder that cannot be read.
fn files_to_save(
    files: &Files,
    problems: &mut Vec<Problem>,
) -> Result<Vec<(String, PathBuf)>, Problem> {
    files.create_folder(&files.home)?;
    let real_home = files.fs.real_path(&files.home).unwrap_or_else(|_| files.home.to_path_buf());
    let mut followed = HashSet::new();
    // A linked folder is saved as an ordinary one, unless that would repeat files or loop.
    let mut should_follow = |link: &Path| {
        files.fs.real_path(link).is_ok_and(|real| {
            !real.starts_with(&real_home) && !real_home.starts_with(&real) && followed.insert(real)
        })
    };
    let mut list = Vec::new();
    let mut folders = vec![(String::new(), files.home.to_path_buf())];
    while let Some((prefix, folder)) = folders.pop() {
        let entries = files.fs.list(&folder).unwrap_or_else(|error| {
            problems.push(io_error("cannot read this folder", &folder, &error));
            Vec::new()
        });
        for (file_name, is_folder) in entries {
            let name = format!("{prefix}{}", file_name.display());
            let path = folder.join(file_name);
            if is_left_out(&name) {
                continue;
            }
            if !is_folder {
                list.push((name, path));
            } else if !files.fs.is_link(&path) || should_follow(&path) {
                folders.push((name + "/", path));
            }
        }
        check_limits(list.len() as u64, 0, 0)?;
    }
    list.sort();
    Ok(list)
}
