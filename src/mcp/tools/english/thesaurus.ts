// Everyday English for what business systems do and hold. Nothing here is particular to one system.

/** The verbs of tools, the likeliest first, and the openings of a request that may mean them. */
export const ACTS: Readonly<Record<string, string>> = {
  'get, list, check, download, search':
    'get, show, display, view, see, read, fetch, retrieve, tell me, give me, pull up, bring up, look at, look up, check, ' +
    'open the, open this, open that, open my, describe, inspect, grab, print, load, details, info, information, ' +
    'find out, what, which, when, where, why, how',
  'list, get, search': 'list, enumerate, browse, all, every, any, who, whose',
  'check, get, list': 'verify, confirm, validate, is, are, am, was, were, has, have, do, does, did, can',
  'search, list, get': 'search, find, look for, look up, lookup, locate, query, where, grep, is there, are there',
  'count, list, get': 'count, how many, number of',
  'download, export, get': 'download, export',
  'create, set':
    'create, add, new, make, open, start, begin, set up, setup, file, raise, submit, register, publish, post, write, ' +
    'put, insert, record, log, store, save, leave, give, grant, generate, draft, spin up, define, book, schedule, ' +
    'attach, apply, send, report, place, enter, set, mark, upload, share, assign, invite, reply, onboard, build, ' +
    'compose, jot, prepare, provision, link, connect',
  'update, set, replace':
    'update, edit, change, modify, set, rename, fix, correct, amend, adjust, alter, revise, rewrite, reword, move, ' +
    'mark, make, configure, replace, reset, switch, close, reopen, resolve, archive, dismiss, postpone, extend, ' +
    'push back, reschedule, increase, raise, lower, promote, rotate, overwrite, assign, hide, turn on, turn off, ' +
    'switch on, switch off, bump, swap, shorten, downgrade, upgrade, demote, tweak, bring, refresh, enable, ' +
    'disable, allow, require',
  'delete, cancel':
    'delete, remove, erase, drop, clear, wipe, purge, discard, destroy, get rid, take, kick, revoke, withdraw, ' +
    'retract, undo, cancel, stop, clean, trash, throw, tear down, disband, detach, lift, leave, strip, turn off, ' +
    'offboard, scrap, dump, cut off, uninstall, disconnect, prune, flush',
  'cancel, stop, end': 'cancel, stop, abort, halt, kill, terminate, end, shut down',
  'enable, start, create, set': 'enable, turn on, switch on, activate, allow, resume, require, enforce, let',
  'disable, stop': 'disable, turn off, switch off, deactivate, pause, suspend, mute',
  'start, trigger, dispatch, execute': 'run, start, trigger, launch, kick off, execute, fire, invoke, restart',
  'rerun, retry, restart, redeliver': 'rerun, retry, restart, redo, repeat, resend, try',
  'restore, recover': 'restore, recover, undelete, bring back',
  'upload, attach': 'upload, attach, share',
  'send, post, notify, create': 'send, post, notify, tell',
  'copy, duplicate, clone': 'copy, duplicate, clone',
  'request, create': 'ask, request',
  'assign, transfer': 'assign, reassign, hand, delegate, give',
  'transfer, transition': 'move',
  'convert, render': 'convert, turn, transform, preview',
  'approve, accept, review': 'approve, accept, sign off',
  'decline, reject, dismiss': 'decline, reject, refuse, deny, turn down',
};

/** Words that differ only by the taste of whoever named the tool. */
export const SAME_WORDS: Readonly<Record<string, string>> = {
  get: 'show, fetch, retrieve, info',
  search: 'find, lookup',
  create: 'add',
  update: 'edit, modify',
  delete: 'remove, destroy',
  organization: 'organisation, org',
  repository: 'repo',
  configuration: 'config',
  reference: 'ref',
  statistics: 'stat',
  license: 'licence',
  favorite: 'favourite',
  color: 'colour',
  invite: 'invitation',
};

/** Any word of a line may stand for any other. */
export const SYNONYMS: readonly string[] = [
  'issue, ticket, bug, problem, incident, case',
  'user, person, people, member, account, profile',
  'member, membership, collaborator, participant',
  'person, contact, customer, client',
  'organization, company, business',
  'team, group',
  'deal, opportunity',
  'task, todo, issue, story',
  'activity, event, history, timeline',
  'history, changelog, revision, audit',
  'activity, meeting, appointment, call',
  'comment, note, remark, reply, conversation, discussion',
  'reply, respond, answer',
  'conversation, thread, discussion, channel, chat',
  'label, tag',
  'file, attachment, document, asset',
  'file, folder, directory, content',
  'image, picture, photo, avatar, logo, icon',
  'permission, access, right, privilege, role',
  'secret, password, credential, token',
  'setting, configuration, preference, option',
  'rule, policy',
  'limit, quota, cap, restriction',
  'alert, warning, notification',
  'subscribe, subscription, watch, follow',
  'billing, cost, spend, charge, invoice',
  'statistics, metrics, analytics, usage',
  'status, state, progress',
  'latest, newest, last, recent',
  'top, most, popular',
  'pending, waiting, outstanding',
  'child, children, sub, nested, subtask',
  'compare, diff, difference',
  'copy, duplicate, clone, fork',
  'merge, combine',
  'block, ban',
  'react, reaction, emoji, thumbs',
  'favorite, star, bookmark',
  'license, seat',
  'email, mail',
  'bulk, many, several, multiple, batch',
  'external, outside',
  'goal, target, objective',
  'item, card, entry, record, row',
  'summary, total, overview',
  'link, url, relationship',
  'error, failure, wrong, broken, invalid',
  'archive, zip, backup',
  'variable, parameter',
  'vulnerability, security, advisory',
];

/** What a tool may say, and the words of a request that hint at it. */
export const HINTS: Readonly<Record<string, string>> = {
  'authenticated, current': 'my, mine, myself, i, me',
  'user, member, membership, person': 'who, someone, somebody, everyone, everybody, him, her',
  'delete, disable': 'off',
  'rerun, retry': 'again',
  list: 'history',
  search: 'anywhere, everywhere, mention, mentions, mentioning, containing, matching',
  'collaborator, member, permission': 'access, allowed',
  'activity, event': 'happened, happening, lately, recently',
  'status, result': 'pass, passed, passing, succeed, succeeded, finished',
  'assignee, owner': 'responsible',
  limit: 'left, remaining',
  'comment, message': 'say, said, saying, wrote, written',
};

/** What may come before the verb of a request. */
export const COURTESIES =
  'please could would will you i we d want need like to help me just now and then only also go ahead so but';

/** After the first word of a request, these show that it was a verb. */
export const OBJECT_OPENINGS = 'a an the this that these those my our on to with it all me up';

export const FILLERS =
  'a about all also am an and any anyone anything are as at be been being but by can could d did do does each every ' +
  'for from had has have he her here him his how i if in into is it its just let like may me my need of on one only ' +
  'onto or our please s she should so some someone still t than that the their them then there these they this those to up ' +
  'us ve want was we were what when where whether which who whose why will with would yet you your';
