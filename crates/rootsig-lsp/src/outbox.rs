//! Messages on their way to the editor.

use std::io::{self, Write};

use gen_lsp_types::{LogMessageNotification, LogMessageParams, MessageType, Notification, Request};
use lsp_server::{Message, Response};

#[derive(Default)]
pub(crate) struct Outbox {
    messages: Vec<Message>,
    requests_sent: i32,
}

impl Outbox {
    pub fn respond(&mut self, response: Response) {
        self.messages.push(response.into());
    }

    pub fn notify<N: Notification>(&mut self, params: N::Params) {
        self.messages.push(lsp_server::Notification::new(N::METHOD.into(), params).into());
    }

    /// Sends a request whose answer does not matter.
    pub fn ask<R: Request>(&mut self, params: R::Params) {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        let request = lsp_server::Request::new(self.requests_sent.into(), R::METHOD.into(), params);
        self.messages.push(request.into());
    }

    pub fn log_error(&mut self, message: String) {
        self.notify::<LogMessageNotification>(LogMessageParams::new(MessageType::Error, message));
    }

    pub fn flush(&mut self, output: &mut impl Write) -> io::Result<()> {
        self.messages.drain(..).try_for_each(|message| message.write(output))
    }
}
