//! Writes invoices to a temporary file on a thread of its own.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use hotpath::wrap::std::sync::mpsc::{Receiver, SyncSender};

pub struct Archive {
    path: PathBuf,
    queue: SyncSender<String>,
    writer: JoinHandle<io::Result<usize>>,
}

impl Archive {
    pub fn open() -> io::Result<Self> {
        let path = std::env::temp_dir().join(format!("invoices-{}.txt", std::process::id()));
        let file = File::create_new(&path)?;
        let (queue, invoices) = hotpath::channel!(
            std::sync::mpsc::sync_channel::<String>(64),
            label = "invoices",
            capacity = 64
        );
        let writer = thread::Builder::new()
            .name("archive".into())
            .spawn(move || write_invoices(invoices, file))?;
        Ok(Self {
            path,
            queue,
            writer,
        })
    }

    #[hotpath::measure(impl_type = "Archive")]
    pub fn submit(&self, invoice: String) -> io::Result<()> {
        self.queue.send(invoice).map_err(io::Error::other)
    }

    /// Waits for the writer, and returns how many invoices it wrote.
    pub fn close(self) -> io::Result<usize> {
        drop(self.queue);
        let written = self.writer.join().expect("the writer does not panic");
        fs::remove_file(self.path)?;
        written
    }
}

#[hotpath::measure]
fn write_invoices(invoices: Receiver<String>, file: File) -> io::Result<usize> {
    let mut file = BufWriter::new(hotpath::io!(file, label = "archive"));
    let mut written = 0;
    while let Ok(invoice) = invoices.recv() {
        file.write_all(invoice.as_bytes())?;
        written += 1;
    }
    file.flush()?;
    Ok(written)
}
