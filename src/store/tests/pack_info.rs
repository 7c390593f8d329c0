//! Packs that describe themselves in a `pack.ron`.

use crate::level::PackInfo;
use crate::level::samples::png;
use crate::store::{DeleteTarget, Memory, Pack, PackContents, Store};
use std::path::Path;

const LEVEL: &str = r#"(map: ["..>.*."])"#;
const INFO: &str = r#"Pack(
    title: "The Tomb",
    cover: "art/front.png",
    ending: "Out  at
        last.",
    unlock_in_order: true,
)"#;

fn write(store: &Store, path: &str, bytes: impl AsRef<[u8]>) {
    store
        .files
        .write_with_folder(&Path::new("/home/levels/tomb").join(path), bytes.as_ref())
        .unwrap();
}

fn tomb() -> (Store, Pack) {
    let store = Store::in_memory(&Memory::default());
    write(&store, "01.ron", LEVEL);
    write(&store, "02.ron", LEVEL);
    write(&store, "pack.ron", INFO);
    write(&store, "art/front.png", png(4, 3));
    let pack = store.finder.find_pack("tomb".as_ref()).unwrap();
    (store, pack)
}

fn sent() -> PackContents {
    let (store, pack) = tomb();
    store.packs.contents_of(&pack).unwrap().0
}

fn level_names(store: &Store, pack: &Pack) -> Vec<String> {
    store.finder.levels_in(pack).unwrap().into_iter().map(|level| level.name).collect()
}

#[test]
fn the_description_is_not_a_level() {
    let (store, pack) = tomb();
    assert_eq!(level_names(&store, &pack), ["01", "02"]);
    let plan = store.authoring.plan_deletion(&DeleteTarget::Pack(pack)).unwrap();
    assert_eq!((plan.levels, plan.file_count()), (2, 4));
}

#[test]
fn a_level_that_is_called_pack_stays_a_level() {
    let (store, pack) = tomb();
    write(&store, "pack.ron", LEVEL);
    assert_eq!(level_names(&store, &pack), ["01", "02", "pack"]);
    assert_eq!(store.finder.info_of(&pack).value, None);
    let folder = Path::new("/home/levels/tomb");
    assert!(store.authoring.change_pack_info(folder, |info| info.title = "A".into()).is_err());
    assert_eq!(store.files.read_verbatim(&folder.join("pack.ron")).unwrap().unwrap(), LEVEL);
}

#[test]
fn a_description_saved_as_utf_16_reads_as_the_clean_file() {
    let (store, pack) = tomb();
    let clean = store.finder.info_of(&pack);
    let text = format!("\u{feff}{}", INFO.replace('\n', "\r\n"));
    write(&store, "pack.ron", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(store.finder.info_of(&pack), clean);
}

#[test]
fn it_survives_packing_and_unpacking() {
    let sent = sent();
    assert_eq!(sent.file_names()[..2], ["pack.ron", "cover.png"]);
    let received = PackContents::parse(&sent.to_text()).unwrap();
    let store = Store::in_memory(&Memory::default());
    store.authoring.unpack_pack(&received, "/out".as_ref()).unwrap();
    let info = store.finder.info_in_folder("/out".as_ref()).value.unwrap();
    assert_eq!((&*info.title, info.cover_png.as_deref()), ("The Tomb", Some(&*png(4, 3))));
    assert_eq!(Some(info), sent.info);
}

#[test]
fn it_is_sent_only_with_the_whole_pack() {
    let (store, pack) = tomb();
    let levels = store.finder.levels_in(&pack).unwrap();
    assert_eq!(store.packs.build("tomb", &levels).unwrap().0, sent());
    assert_eq!(store.packs.build("01", &levels[..1]).unwrap().0.info, None);
}

#[test]
fn the_checksum_covers_it() {
    let text = sent().to_text();
    for (old, new) in
        [("The Tomb", "The Womb"), ("Out  at", "Out at"), ("order: true", "order: false")]
    {
        let error = PackContents::parse(&text.replace(old, new)).unwrap_err();
        assert!(error.message.starts_with("this pack is damaged"), "{error}");
    }
}

#[test]
fn a_bad_cover_is_reported_at_its_line_and_stops_the_pack_being_sent() {
    let good = png(64, 64);
    for (bytes, expected) in [
        (good[..good.len() - 30].to_vec(), "not a good PNG image"),
        (png(2049, 1), "2049 x 1 pixels, past the limit of 2048 x 2048"),
        (vec![0; (2 << 20) + 1], "the limit for a cover is 2 MiB"),
    ] {
        let (store, pack) = tomb();
        write(&store, "art/front.png", bytes);
        let error = store.packs.contents_of(&pack).unwrap_err().to_string();
        assert!(error.contains("pack.ron:3:") && error.contains(expected), "{error}");
        assert_eq!(store.finder.info_of(&pack).value.unwrap().title, "The Tomb");
    }
}

#[test]
fn a_copy_with_another_description_is_an_update() {
    let store = Store::in_memory(&Memory::default());
    let origin = Path::new("tomb.pack");
    let mut contents = sent();
    let (pack, _) = store.packs.install(&contents, origin).unwrap();
    assert!(store.packs.find_update(&contents, origin).is_none());
    contents.info = Some(PackInfo { title: "Tomb II".into(), ..PackInfo::default() });
    store.packs.apply_update(&store.packs.find_update(&contents, origin).unwrap()).unwrap();
    assert_eq!(store.finder.info_of(&pack).value, contents.info);
}

#[test]
fn a_title_stays_text_in_a_page() {
    let mut contents = sent();
    let title = "</title><script>\x1b&\"".into();
    contents.info = Some(PackInfo { title, ..PackInfo::default() });
    let page = String::from_utf8(contents.to_page().unwrap()).unwrap();
    let escaped = "&lt;/title&gt;&lt;script&gt;\u{fffd}&amp;&quot;";
    assert!(page.contains(&format!("<title>{escaped}</title>")));
    assert!(page.contains(&format!("<h1>{escaped}</h1>")));
    assert_eq!(PackContents::read(page.as_bytes(), "a.html"), Ok(contents));
}

#[test]
fn every_built_in_description_can_be_read() {
    let store = Store::in_memory(&Memory::default());
    for level in store.finder.all_levels() {
        assert_eq!(store.finder.info_of_level(&level).problem, None);
    }
}
