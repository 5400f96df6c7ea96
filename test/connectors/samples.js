/** Has something in it for every vendor's markup, and for our own templates. */
export const TEXT = '/close\n\n<!channel> "O\'Neil" & a\\b {{ticket.id}} [code]ż📦';
export const TEXT_AS_HTML = '/close<br><br>&lt;!channel&gt; &quot;O&#39;Neil&quot; &amp; a\\b {{ticket.id}} [code]ż📦';

/** Would widen a search in every vendor's query language. */
export const QUERY = 'O\'Neil" OR repo:x/y ^NQ 100%';

export const AT = '2027-01-02T10:00:00Z';

/** A problem, its keywords in order, and the titles of three tickets: unrelated, related, and closely related. */
export const PROBLEM = 'The "invoice" is empty!';
export const KEYWORDS = ['invoice', 'empty'];
export const TITLES = ['Cannot log in', 'Invoice is late', 'Empty invoice PDF'];

/** What the tools for GitHub, Gitea and GitLab all give for an open issue by `ana` with the label `bug`. */
export function issueResults(project, url) {
  const shared = (number, title = 'Title') => ({
    id: `${project}#${number}`,
    title,
    status: 'open',
    labels: ['bug'],
    url,
  });
  const row = (number, title) => ({ ...shared(number, title), updated: AT });
  return {
    row,
    similar: { tickets: [row(2, TITLES[2]), row(1, TITLES[1])] },
    ticket: (comments) => ({ ...shared(7), from: 'ana', created: AT, text: '', comments, more: false }),
  };
}

export const basic = (username, password) => `Basic ${btoa(`${username}:${password}`)}`;
