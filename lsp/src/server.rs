//! The conversation with the editor.
//!
//! An edit to a large file is answered twice: at once from an [excerpt](crate::excerpt), and again when a second thread
//! has read the whole. That thread starts in a pause, or as soon as a request needs it.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, select_biased, unbounded};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit, Notification as Kind, PublishDiagnostics,
};
use lsp_types::request::{Request as _, Shutdown};
use lsp_types::{PublishDiagnosticsParams, Uri};
use mlirs_core::{Context, ParseOptions};
use serde_json::json;

use crate::document::Document;
use crate::reading::{Reader, Reading};
use crate::requests;

const PAUSE: Duration = Duration::from_millis(300);

/// Serves one editor on standard input and output, until it says to exit. Files are read with these `options`.
pub fn serve(context: &Context, options: &ParseOptions) -> io::Result<()> {
    let (connection, transport) = Connection::stdio();
    let reader = Reader { context: context.clone(), options: options.clone() };
    let ((jobs, queue), (results, readings)) = (unbounded(), unbounded());
    let outcome = std::thread::scope(|scope| {
        scope.spawn(|| work(&reader, queue, results));
        let documents = BTreeMap::new();
        Server { connection, reader: &reader, documents, waiting: Vec::new(), jobs, in_progress: None }.run(&readings)
    });
    // Otherwise the transport may still be waiting for input.
    outcome.and_then(|()| transport.join())
}

/// What the second thread is given to do.
enum Job {
    Read(String),
    /// Freeing a large module takes as long as answering an edit.
    Free(Reading),
}

fn work(reader: &Reader, queue: Receiver<Job>, results: Sender<Reading>) {
    for job in queue {
        match job {
            Job::Read(text) => _ = results.send(Reading::new(&text, &reader.context, &reader.options)),
            Job::Free(reading) => drop(reading),
        }
    }
}

struct Server<'a> {
    connection: Connection,
    reader: &'a Reader,
    /// By URI.
    documents: BTreeMap<String, Document>,
    /// The requests that wait for a whole reading, with the URI of their file.
    waiting: Vec<(String, Request)>,
    jobs: Sender<Job>,
    in_progress: Option<InProgress>,
}

struct InProgress {
    uri: String,
    is_outdated: bool,
}

impl Server<'_> {
    fn run(mut self, readings: &Receiver<Reading>) -> io::Result<()> {
        let (id, _) = self.connection.initialize_start().map_err(io::Error::other)?;
        let about = json!({ "name": "mlirs-lsp", "version": env!("CARGO_PKG_VERSION") });
        let answer = json!({ "capabilities": requests::capabilities(), "serverInfo": about });
        self.send(Response::new_ok(id, answer));

        let mut is_shut_down = false;
        while let Some(message) = self.next_message(readings) {
            match message {
                Message::Notification(notification) if notification.method == Exit::METHOD => break,
                Message::Notification(notification) => self.note(&notification),
                Message::Request(request) if is_shut_down => {
                    self.refuse(request.id, ErrorCode::InvalidRequest, "the server has been shut down");
                }
                Message::Request(request) if request.method == Shutdown::METHOD => {
                    is_shut_down = true;
                    self.send(Response::new_ok(request.id, ()));
                }
                Message::Request(request) => self.answer(request),
                Message::Response(_) => {}
            }
        }
        if is_shut_down { Ok(()) } else { Err(io::Error::other("the session ended without a request to shut down")) }
    }

    /// Does what there is to do until a message comes. Edits that come in a burst are checked together.
    fn next_message(&mut self, readings: &Receiver<Reading>) -> Option<Message> {
        loop {
            if let Ok(message) = self.connection.receiver.try_recv() {
                return Some(message);
            }
            let unchecked = self.documents.iter().find(|(_, document)| document.is_unchecked);
            if let Some(uri) = unchecked.map(|(uri, _)| uri.clone()) {
                self.check(&uri);
                continue;
            }
            if let Some((uri, _)) = self.waiting.first() {
                self.start_reading(uri.clone());
            }
            let unread = self.documents.iter().find(|(_, document)| document.reading.is_none());
            let unread = unread.map(|(uri, _)| uri.clone());
            let pause = if unread.is_some() { crossbeam_channel::after(PAUSE) } else { crossbeam_channel::never() };
            select_biased! {
                recv(self.connection.receiver) -> message => return message.ok(),
                recv(readings) -> reading => self.finish_reading(reading.ok()?),
                recv(pause) -> _ => unread.into_iter().for_each(|uri| self.start_reading(uri)),
            }
        }
    }

    fn note(&mut self, notification: &Notification) {
        if let Some(opened) = parameters::<DidOpenTextDocument>(notification) {
            self.outdate(&opened.text_document.uri);
            self.documents.insert(opened.text_document.uri.to_string(), Document::new(opened.text_document));
        } else if let Some(changed) = parameters::<DidChangeTextDocument>(notification) {
            self.outdate(&changed.text_document.uri);
            let Some(document) = self.documents.get_mut(changed.text_document.uri.as_str()) else { return };
            if let Some(old) = document.edit(changed.text_document.version, changed.content_changes) {
                let _ = self.jobs.send(Job::Free(old));
            }
        } else if let Some(closed) = parameters::<DidCloseTextDocument>(notification) {
            self.outdate(&closed.text_document.uri);
            self.documents.remove(closed.text_document.uri.as_str());
            self.publish(PublishDiagnosticsParams::new(closed.text_document.uri, Vec::new(), None));
        }
    }

    /// Gives up what was under way for the old text of a file.
    fn outdate(&mut self, uri: &Uri) {
        if let Some(reading) = self.in_progress.as_mut().filter(|reading| reading.uri == uri.as_str()) {
            reading.is_outdated = true;
        }
        for request in self.take_waiting(uri.as_str()) {
            self.refuse(request.id, ErrorCode::ContentModified, "the file has changed");
        }
    }

    fn answer(&mut self, request: Request) {
        let uri = request.params["textDocument"]["uri"].as_str().unwrap_or_default().to_owned();
        if !requests::is_known(&request.method) {
            return self.refuse(request.id, ErrorCode::MethodNotFound, "there is no such request");
        }
        if requests::needs_reading(&request.method) {
            self.check(&uri);
        }
        match self.documents.get(&uri) {
            None => self.refuse(request.id, ErrorCode::InvalidParams, "the file is not open"),
            Some(document) if document.reading.is_none() && requests::needs_reading(&request.method) => {
                self.waiting.push((uri, request));
            }
            Some(document) => self.send(requests::answer(request, document, &self.reader.context)),
        }
    }

    fn check(&mut self, uri: &str) {
        let Some(document) = self.documents.get_mut(uri).filter(|document| document.is_unchecked) else { return };
        document.check(self.reader);
        document.is_unchecked = false;
        let diagnostics = document.diagnostics();
        self.publish(diagnostics);
    }

    fn start_reading(&mut self, uri: String) {
        if let (None, Some(document)) = (&self.in_progress, self.documents.get(&uri)) {
            let _ = self.jobs.send(Job::Read(document.text.as_str().to_owned()));
            self.in_progress = Some(InProgress { uri, is_outdated: false });
        }
    }

    fn finish_reading(&mut self, reading: Reading) {
        let uri = self.in_progress.take().filter(|finished| !finished.is_outdated).map(|finished| finished.uri);
        let Some((document, uri)) = uri.and_then(|uri| Some((self.documents.get_mut(&uri)?, uri))) else {
            let _ = self.jobs.send(Job::Free(reading));
            return;
        };
        document.adopt(reading);
        let diagnostics = document.diagnostics();
        self.publish(diagnostics);
        self.take_waiting(&uri).into_iter().for_each(|request| self.answer(request));
    }

    fn take_waiting(&mut self, uri: &str) -> Vec<Request> {
        self.waiting.extract_if(.., |(own, _)| own == uri).map(|(_, request)| request).collect()
    }

    fn publish(&self, diagnostics: PublishDiagnosticsParams) {
        self.send(Notification::new(PublishDiagnostics::METHOD.to_owned(), diagnostics));
    }

    fn refuse(&self, id: RequestId, code: ErrorCode, reason: &str) {
        self.send(Response::new_err(id, code as i32, reason.to_owned()));
    }

    /// If the editor has gone, the next attempt to receive ends the session.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }
}

/// Those of a notification of this kind. The protocol has no way to refuse one that is malformed.
fn parameters<K: Kind>(notification: &Notification) -> Option<K::Params> {
    (notification.method == K::METHOD).then(|| serde_json::from_value(notification.params.clone()).ok())?
}
