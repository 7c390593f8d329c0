//! Reads a zip as a backup. It checks the limits, finds the user's folder inside the zip, and gives
//! each file a path that is safe to write.

use super::{COMMENT, MAX_FILE_BYTES, check_limits, file_too_large, is_left_out};
use crate::platform::time_zone;
use crate::store::names::is_device;
use crate::text::Problem;
use flate2::bufread::DeflateDecoder;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::time::ZipDateTimeKind;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipFileHeaderRecord};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

const MAX_PATH_BYTES: usize = 1024;
const KNOWN_FOLDERS: [&str; 6] = ["levels", "scripts", "replays", "drafts", "replaced", "exports"];

pub struct Archive {
    bytes: Arc<Vec<u8>>,
    /// The files by their paths inside the user's folder, with `/` as the separator.
    pub files: BTreeMap<String, Entry>,
    /// The paths of the links, which are never restored.
    pub links: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub size: u64,
    pub modified: Option<SystemTime>,
    is_link: bool,
    is_deflated: bool,
    location: ZipArchiveEntryWayfinder,
}

impl Archive {
    /// Reads a backup's list of files, and unpacks nothing yet.
    pub fn open(bytes: Arc<Vec<u8>>) -> Result<Self, Problem> {
        let Listing { mut files, is_marked_as_backup } = Listing::read(&bytes)?;
        if !is_marked_as_backup {
            find_user_folder(&mut files)?;
        }
        files.retain(|(path, _)| !is_left_out(path));
        Ok(Self::new(bytes, files))
    }

    /// Like [`Self::open`], for a zip that is no backup. Its paths stay as they are. Returns `None`
    /// for a backup that Moonsnake made, and for a zip that cannot be read.
    #[cfg(any(test, fuzzing, target_family = "wasm"))]
    pub fn open_as_it_is(bytes: Arc<Vec<u8>>) -> Option<Self> {
        let Listing { files, is_marked_as_backup } = Listing::read(&bytes).ok()?;
        (!is_marked_as_backup).then(|| Self::new(bytes, files))
    }

    fn new(bytes: Arc<Vec<u8>>, mut files: Vec<(String, Entry)>) -> Self {
        let links =
            files.extract_if(.., |(_, entry)| entry.is_link).map(|(path, _)| path).collect();
        Self { files: files.into_iter().collect(), links, bytes }
    }

    /// Unpacks one of [`Self::files`], and checks its size and checksum.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let unpacked = self.files.get(path).and_then(|entry| self.unpack(entry).ok());
        unpacked.ok_or_else(|| Problem::error("this file is damaged in the zip").in_file(path))
    }

    fn unpack(&self, entry: &Entry) -> Result<Vec<u8>, rawzip::Error> {
        let zip = ZipArchive::from_slice(self.bytes.as_slice())?;
        let packed = zip.get_entry(entry.location)?;
        let reader: Box<dyn Read> = if entry.is_deflated {
            Box::new(DeflateDecoder::new(packed.data()))
        } else {
            Box::new(packed.data())
        };
        let mut bytes = Vec::new();
        // The limits were checked against the stated size, so a larger file must be refused.
        packed.verifying_reader(reader.take(entry.size + 1)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 != entry.size {
            return Err(io::Error::from(io::ErrorKind::InvalidData).into());
        }
        Ok(bytes)
    }
}

/// The files that a zip lists, within the limits.
struct Listing {
    files: Vec<(String, Entry)>,
    is_marked_as_backup: bool,
}

impl Listing {
    fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let zip_bytes = bytes.len() as u64;
        check_limits(0, zip_bytes, 0)?;
        let zip = ZipArchive::from_slice(bytes)
            .map_err(|_| Problem::error("this is not a zip, or it is cut short"))?;
        check_limits(zip.entries_hint(), zip_bytes, 0)?;
        let mut listed = Vec::new();
        let mut count = 0;
        let mut unpacked_bytes = 0u64;
        for record in zip.entries() {
            let record = record.map_err(|_| damaged_list())?;
            count += 1;
            unpacked_bytes = unpacked_bytes.saturating_add(record.uncompressed_size_hint());
            check_limits(count, zip_bytes, unpacked_bytes)?;
            listed.extend(file_of(&record)?);
        }
        if count < zip.entries_hint() {
            return Err(damaged_list());
        }
        Ok(Self {
            files: listed,
            is_marked_as_backup: zip.comment().as_bytes() == COMMENT.as_bytes(),
        })
    }
}

fn damaged_list() -> Problem {
    Problem::error("this zip's list of files is damaged")
}

/// Returns a record's safe path and entry. Returns `None` for a folder, and for the metadata files
/// that macOS adds to a zip.
fn file_of(record: &ZipFileHeaderRecord) -> Result<Option<(String, Entry)>, Problem> {
    let name = name_of(record).replace('\\', "/");
    let path = safe_path(&name)?;
    let is_clutter =
        |part: &str| matches!(part, "__MACOSX" | ".DS_Store") || part.starts_with("._");
    if path.is_empty() || name.ends_with('/') || path.split('/').any(is_clutter) {
        return Ok(None);
    }
    let method = record.compression_method();
    if record.flags().is_encrypted() {
        return Err(Problem::error("this zip needs a password; make one that does not"));
    }
    if method != CompressionMethod::STORE && method != CompressionMethod::DEFLATE {
        let message = format!("`{path}` is compressed in a way that Moonsnake cannot read");
        return Err(Problem::error(message).note("zip it again with the usual method, Deflate"));
    }
    if record.uncompressed_size_hint() > MAX_FILE_BYTES {
        return Err(file_too_large(&path));
    }
    let entry = Entry {
        size: record.uncompressed_size_hint(),
        modified: time_of(record.last_modified()),
        is_link: record.mode().is_symlink(),
        is_deflated: method == CompressionMethod::DEFLATE,
        location: record.wayfinder(),
    };
    Ok(Some((path, entry)))
}

/// Decodes a record's name. Windows writes names in a code page of DOS, and some programs add the
/// name in UTF-8 as an extra field.
fn name_of(record: &ZipFileHeaderRecord) -> String {
    /// The upper half of code page 437, which the zip format prescribes.
    const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                         └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";
    let path = record.file_path();
    let name = path.as_bytes();
    // The field holds a version, the checksum of the name that it stands for, and then the UTF-8.
    let start = [&[1][..], &rawzip::crc32(name).to_le_bytes()].concat();
    let mut fields = record.extra_fields();
    let field = fields.find(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
    let unicode_name = field.and_then(|(_, field)| field.strip_prefix(&*start));
    if let Ok(name) = str::from_utf8(unicode_name.unwrap_or(name)) {
        return name.into();
    }
    let character = |&byte: &u8| match byte.checked_sub(128) {
        Some(index) => CP437.chars().nth(index.into()),
        None => Some(byte.into()),
    };
    name.iter().filter_map(character).collect()
}

/// Refuses a name that leads out of the folder, and replaces what is not valid in a file name.
fn safe_path(name: &str) -> Result<String, Problem> {
    if name.len() > MAX_PATH_BYTES {
        return Err(Problem::error("a path in this zip is past the limit of 1,024 bytes"));
    }
    let has_drive = name.as_bytes().get(1) == Some(&b':');
    if name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..") {
        let message = format!("this is no backup: its path `{name}` leads out of your folder");
        return Err(Problem::error(message));
    }
    let parts = name.split('/').filter(|part| !matches!(*part, "" | "."));
    Ok(Vec::from_iter(parts.map(safe_part)).join("/"))
}

fn safe_part(part: &str) -> String {
    let is_refused = |c: char| c.is_control() || cfg!(windows) && r#":*?"<>|"#.contains(c);
    let mut part = part.replace(is_refused, "_");
    let stem = part.split('.').next().unwrap_or_default();
    if is_device(stem.trim_end()) {
        part.insert(stem.len(), '_');
    }
    // Windows drops these from the end of a name, which could turn it into `..`.
    if part.ends_with(['.', ' ']) {
        part.push('_');
    }
    part
}

/// Strips leading folders from the paths in a hand-made zip, until they start in the user's folder.
fn find_user_folder(files: &mut [(String, Entry)]) -> Result<(), Problem> {
    while !is_user_folder(files) {
        let top = files.first().and_then(|(path, _)| Some(path[..=path.find('/')?].to_owned()));
        let Some(top) = top.filter(|top| files.iter().all(|(path, _)| path.starts_with(top)))
        else {
            let note = "a backup holds Moonsnake's folder, with its levels, scripts and replays";
            return Err(Problem::error("this zip is not a Moonsnake backup").note(note));
        };
        files.iter_mut().for_each(|(path, _)| path.replace_range(..top.len(), ""));
    }
    Ok(())
}

/// Whether these paths look like a user's folder: at least one file is Moonsnake's, and at least
/// half are in the places that it uses.
fn is_user_folder(files: &[(String, Entry)]) -> bool {
    let visible = || files.iter().map(|(path, _)| path).filter(|path| !path.starts_with('.'));
    let is_in_known_place = |path: &&String| match path.split_once('/') {
        Some((folder, _)) => KNOWN_FOLDERS.contains(&folder),
        None => path.ends_with(".json"),
    };
    visible().any(|path| is_own_file(path))
        && 2 * visible().filter(is_in_known_place).count() >= visible().count()
}

fn is_own_file(path: &str) -> bool {
    let folder = path.split('/').next().unwrap_or_default();
    let extension = path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    matches!(
        (folder, &*extension),
        ("levels", "ron" | "pack")
            | ("scripts", "lua")
            | ("replays", "replay")
            | ("drafts", "draft")
            | ("scores.json" | "progress.json" | "settings.json", _)
    )
}

fn time_of(time: ZipDateTimeKind) -> Option<SystemTime> {
    let seconds = match time {
        ZipDateTimeKind::Utc(utc) => utc.to_unix(),
        ZipDateTimeKind::Local(local) => {
            let day =
                jiff::civil::Date::new(local.year() as i16, local.month() as i8, local.day() as i8);
            let clock = jiff::civil::Time::new(
                local.hour() as i8,
                local.minute() as i8,
                local.second() as i8,
                0,
            );
            let civil = day.ok()?.to_datetime(clock.ok()?);
            let roughly = jiff::tz::Offset::UTC.to_timestamp(civil).ok()?.as_second();
            time_zone(roughly).to_timestamp(civil).ok()?.as_second()
        }
    };
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds.try_into().ok()?))
}
