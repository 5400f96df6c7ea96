// Made from /openapi.json by `npm run api-types`. Do not edit.
export interface paths {
    "/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether the process is alive */
        get: operations["getHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether it can take calls */
        get: operations["getReadiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Who is signed in, and the ways to sign in */
        get: operations["getSession"];
        put?: never;
        /** Sign in with a password */
        post: operations["signIn"];
        /** Sign out */
        delete: operations["signOut"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Change your password, and end your other sessions */
        put: operations["changePassword"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/setup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create the first administrator, and sign in */
        post: operations["setUp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/invitation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whom an invitation or a password link is for */
        get: operations["getInvitation"];
        put?: never;
        /** Choose a password at an invitation or a password link, and sign in */
        post: operations["acceptInvitation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List people */
        get: operations["listUsers"];
        put?: never;
        /** Invite a person */
        post: operations["inviteUser"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a person */
        get: operations["getUser"];
        put?: never;
        post?: never;
        /** Delete a person and their keys */
        delete: operations["deleteUser"];
        options?: never;
        head?: never;
        /** Change a person's name, role or groups, or disable them */
        patch: operations["changeUser"];
        trace?: never;
    };
    "/api/v1/users/{id}/password-link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a link at which a person chooses a new password */
        post: operations["createPasswordLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/groups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the groups that people are in */
        get: operations["listGroups"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List your keys; for an administrator, everyone's */
        get: operations["listKeys"];
        put?: never;
        /** Make a key that acts as you */
        post: operations["createKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke a key, at once */
        delete: operations["revokeKey"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/consent": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What a client asks for */
        get: operations["getConsentRequest"];
        put?: never;
        /** Allow or refuse a client */
        post: operations["decideConsent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/signed-in-clients": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the clients that act as you */
        get: operations["listSignedInClients"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/signed-in-clients/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Sign a client out, at once */
        delete: operations["signOutClient"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/oauth-clients": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List registered clients */
        get: operations["listOAuthClients"];
        put?: never;
        /** Register a client by hand */
        post: operations["addOAuthClient"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/oauth-clients/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete a client, and sign everyone out of it */
        delete: operations["deleteOAuthClient"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sso": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the single sign-on settings */
        get: operations["getSso"];
        /** Set up single sign-on */
        put: operations["setSso"];
        post?: never;
        /** Turn single sign-on off */
        delete: operations["deleteSso"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sso/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Send the browser to the single sign-on provider */
        get: operations["startSso"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/doctor/checks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Check the public URL and the metadata behind it */
        get: operations["runDoctorChecks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/doctor/clients": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** How far each client lately got in connecting, newest first */
        get: operations["listClientAttempts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List who changed what, newest first */
        get: operations["listAuditEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/audit/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download the audit log */
        get: operations["exportAuditEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/connections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the connections that you may use */
        get: operations["listConnections"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/connections/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a connection, without its secrets */
        get: operations["getConnection"];
        /**
         * Create or replace a connection
         * @description A secret that is left out is kept, and null removes it.
         */
        put: operations["saveConnection"];
        post?: never;
        /** Delete a connection that no published workflow uses */
        delete: operations["deleteConnection"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/connections/{name}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make a harmless request through a connection
         * @description An administrator may give a definition to try without saving it. Stored secrets fill its gaps.
         */
        post: operations["testConnection"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/broken-connections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the connections that fail their test
         * @description Each is tested at most once a minute.
         */
        get: operations["listBrokenConnections"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workflows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List workflows, by name */
        get: operations["listWorkflows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workflows/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a workflow's draft and live version */
        get: operations["getWorkflow"];
        /**
         * Save a workflow's draft
         * @description Any object is saved, and its problems are reported. Nothing changes for hosts.
         */
        put: operations["saveWorkflow"];
        post?: never;
        /** Delete a workflow that no server names and no published workflow calls */
        delete: operations["deleteWorkflow"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workflows/{name}/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Check a source without saving it */
        post: operations["checkWorkflow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workflows/{name}/rename": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Rename a workflow
         * @description The old name stays callable as an alias. Servers and calling workflows follow.
         */
        post: operations["renameWorkflow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workflows/{name}/publish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See what publishing the draft would change */
        get: operations["previewPublishing"];
        put?: never;
        /** Publish the draft as the next version */
        post: operations["publishWorkflow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workflows/{name}/unpublish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take a workflow off every server, and keep its draft and versions */
        post: operations["unpublishWorkflow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workflows/{name}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a workflow's versions, newest first */
        get: operations["listVersions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workflows/{name}/versions/{version}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one version */
        get: operations["getVersion"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workflows/{name}/rollback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Publish an earlier version again, under the next number */
        post: operations["rollBackWorkflow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me/servers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the servers that you may use, with their addresses and tools */
        get: operations["listMyServers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/servers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List servers, by name */
        get: operations["listServers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/servers/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a server */
        get: operations["getServer"];
        /** Create or replace a server */
        put: operations["saveServer"];
        post?: never;
        /**
         * Delete a server
         * @description Its workflows move to the default server, unless that has a list of its own. It is refused if that would open them to more people.
         */
        delete: operations["deleteServer"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/servers/{name}/types": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a TypeScript client for a server's tools */
        get: operations["getTypedClient"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/apply": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Apply and publish a file, all or nothing */
        post: operations["applyFile"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get everything as one file, without secrets */
        get: operations["exportFile"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/format": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get the JSON Schemas of the file format, and the helpers of expressions */
        get: operations["getFormat"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/expressions/evaluate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Evaluate a template, or the body of a code step, on sample data */
        post: operations["evaluateExpression"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/connectors": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the connectors */
        get: operations["listConnectors"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/connectors/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See what a connector offers, against what is there */
        get: operations["previewConnector"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/imports/preview/{format}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * See what a document or a command offers, against what is there
         * @description Nothing is saved.
         */
        post: operations["previewImport"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/imports/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Try an offered connection with its fields filled, without saving it */
        post: operations["testOfferedConnection"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add the chosen tools of an offer, and their connections, all or nothing
         * @description Something that exists is replaced only if its revision is given. Otherwise the answer is 409.
         */
        post: operations["addOfferedTools"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/connections/{name}/tools": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List another MCP server's tools, and compare them with those that are published */
        get: operations["listUpstreamTools"];
        put?: never;
        /**
         * Publish another MCP server's tools, or accept their changes
         * @description All or nothing. Each is pinned to the definition with the given digest.
         */
        post: operations["publishUpstreamTools"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workflows/{name}/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Call a published workflow
         * @description The body is the arguments. The rules of access, consent and repeats are those of a call over MCP.
         */
        post: operations["startRun"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workflows/{name}/tests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Run a draft
         * @description It reaches the real systems, and always asks before its first write.
         */
        post: operations["testWorkflow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{id}/result": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Wait for a run again */
        get: operations["waitForRun"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel a run
         * @description A write under way ends first. A run that has ended stays as it is.
         */
        post: operations["cancelRun"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{id}/settle": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say whether a write with an unknown outcome happened */
        post: operations["settleRun"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Go on with a failed or held run
         * @description A failed run goes on from its failed step as a new run, which this gives. Finished steps do not run again.
         */
        post: operations["resumeRun"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workflows/{name}/saved-tests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add a run, with its upstream replies, to the tests of a workflow's draft
         * @description The run's data becomes part of the draft, which every editor can read.
         */
        post: operations["keepRunAsTest"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List runs, newest first
         * @description A search of a long log can give a short page with a `next`.
         */
        get: operations["listRuns"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download the call log */
        get: operations["exportRuns"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/stats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Calls, errors and latency over time */
        get: operations["getRunStats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a run, with its steps */
        get: operations["getRun"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/approvals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the requests that you made or may answer, newest first */
        get: operations["listApprovals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/approvals/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a request */
        get: operations["getApproval"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/approvals/{id}/decision": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Approve, answer or reject a request
         * @description It needs a browser session, so that a model that holds a key or a token cannot agree to its own call.
         */
        post: operations["decideApproval"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{id}/presented": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a run as the tool result that a model gets */
        get: operations["getPresentedRun"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the accounts that I can connect */
        get: operations["listAccounts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/accounts/tickets/{ticket}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Show the account that a /connect link is for */
        get: operations["getAccountTicket"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/accounts/{connection}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Connect my account with a token or a password */
        put: operations["saveAccount"];
        post?: never;
        /** Forget my account, or the shared one */
        delete: operations["disconnectAccount"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/accounts/{connection}/authorization": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Begin to sign in to the other system */
        post: operations["authorizeAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/oauth/callback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Take the browser back from the other system, and send it on to /connect/TICKET */
        get: operations["finishAccountAuthorization"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/backup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Download a backup of everything but the secret */
        post: operations["backUp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @enum {string} */
        RunStatusInput: "running" | "awaiting_approval" | "awaiting_input" | "held" | "succeeded" | "failed" | "rejected" | "cancelled" | "unknown";
        FailureInput: {
            message: string;
            /** @description The step's key, such as `customer/lookup` or `loop/3/note` */
            step?: string;
            /** @description The other system's own status */
            status?: number;
            /** @enum {string} */
            outcome?: "not_sent" | "failed" | "unknown";
            /** @description A page where the caller can remove the cause */
            url?: string;
        };
        ApprovalInput: {
            id: string;
            runId: string;
            /** @description The page where a signed-in person answers */
            url: string;
            workflow: string;
            /** @description The workflow's title */
            title: string;
            caller: {
                id: string;
                name: string;
            };
            /** @description The key of the step that asks */
            step: string;
            /** @enum {string} */
            kind: "confirm" | "approve" | "ask";
            /** @enum {string} */
            by: "caller" | "approver";
            message: string;
            /** @description The answer to an `ask` */
            schema?: {
                [key: string]: unknown;
            };
            /** @description The run's arguments */
            input: unknown;
            /** @description The first write, as it will be sent */
            request?: {
                summary: string;
                details: unknown;
            };
            /** @description The items of the loop that holds that write */
            items?: unknown[];
            /** @description More than the length of `items`, if the list is very long */
            itemCount?: number;
            /** @description The writes that may follow */
            writes: string[];
            /** @enum {string} */
            status: "pending" | "approved" | "rejected" | "expired" | "cancelled";
            decidedBy?: {
                id: string;
                name: string;
            };
            reason?: string;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            expiresAt: string;
            /** Format: date-time */
            decidedAt?: string;
        };
        ApprovalViewInput: {
            id: string;
            runId: string;
            /** @description The page where a signed-in person answers */
            url: string;
            workflow: string;
            /** @description The workflow's title */
            title: string;
            caller: {
                id: string;
                name: string;
            };
            /** @description The key of the step that asks */
            step: string;
            /** @enum {string} */
            kind: "confirm" | "approve" | "ask";
            /** @enum {string} */
            by: "caller" | "approver";
            message: string;
            /** @description The answer to an `ask` */
            schema?: {
                [key: string]: unknown;
            };
            /** @description The run's arguments */
            input: unknown;
            /** @description The first write, as it will be sent */
            request?: {
                summary: string;
                details: unknown;
            };
            /** @description The items of the loop that holds that write */
            items?: unknown[];
            /** @description More than the length of `items`, if the list is very long */
            itemCount?: number;
            /** @description The writes that may follow */
            writes: string[];
            /** @enum {string} */
            status: "pending" | "approved" | "rejected" | "expired" | "cancelled";
            decidedBy?: {
                id: string;
                name: string;
            };
            reason?: string;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            expiresAt: string;
            /** Format: date-time */
            decidedAt?: string;
            /** @description Whether the viewer can answer it, once signed in */
            mayDecide: boolean;
        };
        ProgressInput: {
            /** @description 0 to 100; it never falls, but may stand still */
            percent: number;
            message: string;
        };
        RunSummaryInput: {
            id: string;
            workflow: string;
            /** @description 0 for a test of a draft, or a name that no workflow has */
            version: number;
            server?: string;
            /** @enum {string} */
            via: "mcp" | "rest" | "a2a" | "test" | "notification";
            caller: {
                id: string;
                name: string;
                client?: string;
            };
            status: components["schemas"]["RunStatusInput"];
            /** Format: date-time */
            startedAt: string;
            /** @description Present once the run has ended */
            durationMs?: number;
        };
        RunLineInput: {
            id: string;
            workflow: string;
            /** @description 0 for a test of a draft, or a name that no workflow has */
            version: number;
            server?: string;
            /** @enum {string} */
            via: "mcp" | "rest" | "a2a" | "test" | "notification";
            caller: {
                id: string;
                name: string;
                client?: string;
            };
            status: components["schemas"]["RunStatusInput"];
            /** Format: date-time */
            startedAt: string;
            /** @description Present once the run has ended */
            durationMs?: number;
            input?: unknown;
            error?: string;
        };
        RunInput: {
            id: string;
            workflow: string;
            /** @description 0 for a test of a draft, or a name that no workflow has */
            version: number;
            server?: string;
            /** @enum {string} */
            via: "mcp" | "rest" | "a2a" | "test" | "notification";
            caller: {
                id: string;
                name: string;
                client?: string;
            };
            status: components["schemas"]["RunStatusInput"];
            /** Format: date-time */
            startedAt: string;
            /** @description Present once the run has ended */
            durationMs?: number;
            output?: unknown;
            error?: components["schemas"]["FailureInput"];
            /** @description The first writes that were made */
            writes: {
                step: string;
                summary: string;
            }[];
            writeCount: number;
            /** @description The first failures that `onError: continue` let pass */
            passedOver: components["schemas"]["FailureInput"][];
            passedOverCount: number;
            /** @description Steps that stopped at a limit, where the workflow does not say so itself */
            truncated?: string[];
            /** @description The first fields of `set`, `code` and `output` that came out undefined without `?.` */
            omitted?: {
                step?: string;
                field: string;
                message: string;
            }[];
            /** @description The run in which an administrator took this one further */
            resumedAs?: string;
            progress?: components["schemas"]["ProgressInput"];
            /** @description What the run is waiting for: the first of `openApprovals` */
            approval?: components["schemas"]["ApprovalInput"];
            /** @description All that it is waiting for, which can be answered in any order. The caller's own come first */
            openApprovals?: components["schemas"]["ApprovalInput"][];
            /**
             * @description This call repeated an earlier one, whose run this is. `refused`: that run wrote and did not succeed
             * @enum {string}
             */
            repeat?: "joined" | "refused";
        };
        StepViewInput: {
            /** @description Unique in the run: ids, branches and rounds, joined by `/` */
            key: string;
            /** @description The workflow that holds the step */
            workflow: string;
            /** @description The step's place in that workflow's source */
            readonly at: (string | number)[];
            id: string;
            kind: string;
            title?: string;
            /** @enum {string} */
            effect: "read" | "write";
            /** @enum {string} */
            status: "running" | "waiting" | "succeeded" | "skipped" | "failed" | "unknown" | "cancelled";
            attempts: number;
            /** @description Milliseconds since 1970 */
            startedAt: number;
            endedAt?: number;
            input?: unknown;
            output?: unknown;
            error?: components["schemas"]["FailureInput"];
            /** @description Its data was too large to keep */
            cut?: boolean;
        };
        RunDetailInput: {
            id: string;
            workflow: string;
            /** @description 0 for a test of a draft, or a name that no workflow has */
            version: number;
            server?: string;
            /** @enum {string} */
            via: "mcp" | "rest" | "a2a" | "test" | "notification";
            caller: {
                id: string;
                name: string;
                client?: string;
            };
            status: components["schemas"]["RunStatusInput"];
            /** Format: date-time */
            startedAt: string;
            /** @description Present once the run has ended */
            durationMs?: number;
            output?: unknown;
            error?: components["schemas"]["FailureInput"];
            /** @description The first writes that were made */
            writes: {
                step: string;
                summary: string;
            }[];
            writeCount: number;
            /** @description The first failures that `onError: continue` let pass */
            passedOver: components["schemas"]["FailureInput"][];
            passedOverCount: number;
            /** @description Steps that stopped at a limit, where the workflow does not say so itself */
            truncated?: string[];
            /** @description The first fields of `set`, `code` and `output` that came out undefined without `?.` */
            omitted?: {
                step?: string;
                field: string;
                message: string;
            }[];
            /** @description The run in which an administrator took this one further */
            resumedAs?: string;
            progress?: components["schemas"]["ProgressInput"];
            /** @description What the run is waiting for: the first of `openApprovals` */
            approval?: components["schemas"]["ApprovalInput"];
            /** @description All that it is waiting for, which can be answered in any order. The caller's own come first */
            openApprovals?: components["schemas"]["ApprovalInput"][];
            /**
             * @description This call repeated an earlier one, whose run this is. `refused`: that run wrote and did not succeed
             * @enum {string}
             */
            repeat?: "joined" | "refused";
            input?: unknown;
            steps: components["schemas"]["StepViewInput"][];
            /** @description Steps beyond the most that a run keeps */
            stepsLeftOut: number;
            /** @description For a test: the draft that ran */
            source?: unknown;
            /** @description Later calls that were answered with this run */
            repeats: number;
            approvals: components["schemas"]["ApprovalViewInput"][];
            /** @description The viewer may see the run, but not its data */
            dataHidden: boolean;
            resumable: boolean;
        };
        AuditEventInput: {
            id: number;
            /** Format: date-time */
            at: string;
            actor: {
                id: string;
                name: string;
                credential: string;
            };
            action: string;
            subject: string;
            details: unknown;
        };
        PersonInput: {
            id: string;
            name: string;
            email: string;
            /** @enum {string} */
            role: "administrator" | "editor" | "approver" | "member";
            groups: string[];
            /** @enum {string} */
            status: "invited" | "active" | "disabled";
            hasPassword: boolean;
            signedInAt: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        OAuthClientInput: {
            id: string;
            clientId: string;
            name: string;
            /**
             * @description Only a dynamic client can claim any name.
             * @enum {string}
             */
            registration: "dynamic" | "document" | "manual";
            redirectUris: string[];
            /** Format: date-time */
            createdAt: string;
        };
        SignedInClientInput: {
            id: string;
            client: string;
            /** @description Null if the public URL has changed since, so that it no longer works. */
            server: string | null;
            readOnly: boolean;
            /** Format: date-time */
            refreshedAt: string;
        };
        AccountInput: {
            connection: string;
            description?: string;
            /** @description Where the login is sent. */
            origin: string;
            /**
             * @description How it is connected.
             * @enum {string}
             */
            method: "oauth" | "token" | "password";
            /** @description Everyone acts through it, and an administrator connects it. */
            shared: boolean;
            connected: boolean;
        };
        ConsentRequestInput: {
            client: {
                clientId: string;
                name: string;
                /**
                 * @description Only a dynamic client can claim any name.
                 * @enum {string}
                 */
                registration: "dynamic" | "document" | "manual";
            };
            redirectUri: string;
            redirectsToThisComputer: boolean;
            asksToWrite: boolean;
            /** @description The server that the client asked for or, if it named none, those to choose from. Empty if nobody is signed in, or if the person may not use it. */
            servers: {
                name: string;
                url: string;
                readonly tools: {
                    name: string;
                    title?: string;
                    writes: boolean;
                }[];
            }[];
        };
        ClientAttemptsInput: {
            /** @description The name of the OAuth client or key; before that is known, the user agent. */
            client: string;
            /** Format: date-time */
            at: string;
            /**
             * @description The stage of its last attempt.
             * @enum {string}
             */
            stage: "challenged" | "discovered" | "registered" | "authorizing" | "consented" | "token" | "connected" | "listed" | "refreshed";
            /** @description Why it likely got no further. Null when all is well. */
            cause: string | null;
            /** @description Newest first. */
            attempts: {
                /** Format: date-time */
                at: string;
                /** @enum {string} */
                stage: "challenged" | "discovered" | "registered" | "authorizing" | "consented" | "token" | "connected" | "listed" | "refreshed";
                server?: string;
                person?: string;
                address?: string;
                error?: string;
            }[];
        };
        DoctorCheckInput: {
            title: string;
            /** @enum {string} */
            status: "ok" | "warning" | "failed";
            message: string;
        };
        KeyInput: {
            id: string;
            name: string;
            /** @description Its first characters. */
            start: string;
            owner: {
                id: string;
                name: string;
            };
            /** @description Null: any server that its owner may use. */
            servers: string[] | null;
            readOnly: boolean;
            expiresAt: string | null;
            usedAt: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        ProblemInput: {
            /** @enum {string} */
            severity: "error" | "warning";
            readonly path: (string | number)[];
            message: string;
            line?: number;
            column?: number;
        };
        /** @description An error, as RFC 9457 lays it out. */
        ProblemDocumentInput: {
            type: string;
            title: string;
            status: number;
            detail: string;
            /** @description Each finding, with its place in what was sent. */
            readonly problems?: components["schemas"]["ProblemInput"][];
        };
        SessionInput: {
            /** @description Null if nobody is signed in. */
            user: components["schemas"]["PersonInput"] | null;
            /** @description There is no administrator yet. */
            needsSetup: boolean;
            sso: {
                label: string;
            } | null;
        };
        SingleSignOnInput: {
            /** @description To register with the provider. */
            redirectUri: string;
            /** @description Set by TOOLSPAN_SSO_* variables, so it cannot be changed here. */
            fromVariables: boolean;
            settings: {
                /**
                 * @description The sign-in page offers "Sign in with LABEL".
                 * @default single sign-on
                 */
                label?: string;
                /** Format: uri */
                issuer: string;
                clientId: string;
                /**
                 * @description Anyone with a verified address at one of these may enter. Others need an invitation.
                 * @default []
                 */
                domains?: string[];
                /**
                 * @description The role of those who enter uninvited.
                 * @default member
                 * @enum {string}
                 */
                role?: "editor" | "approver" | "member";
                /**
                 * @description Asked for beside openid, email and profile.
                 * @default []
                 */
                scopes?: string[];
                /**
                 * @description The claim that is true when the address is verified.
                 * @default email_verified
                 */
                verifiedClaim?: string;
                /** @description The claim that replaces a person's groups at each sign-in. */
                groupsClaim?: string;
            } | null;
        };
        /** @description A link that works once. It is shown only now: pass it on yourself. */
        PasswordLinkInput: {
            url: string;
            /** Format: date-time */
            expiresAt: string;
        };
        ConnectionInput: {
            name: string;
            revision: number;
            /** Format: date-time */
            updatedAt: string;
            updatedBy: string;
            kind: string;
            /** @description Without its secrets. References to variables are shown */
            definition: {
                [key: string]: unknown;
            };
            /** @description The places that hold a secret, which is kept when a save leaves it out */
            secretsSet: (string | number)[][];
            /** @description The published workflows that use it */
            usedBy: string[];
            readonly problems: components["schemas"]["ProblemInput"][];
        };
        ConnectionTestInput: {
            ok: boolean;
            message: string;
        };
        WorkflowSummaryInput: {
            name: string;
            revision: number;
            /** Format: date-time */
            updatedAt: string;
            updatedBy: string;
            title?: string;
            description?: string;
            kind: string;
            /**
             * @description changed: the draft differs from the live version. broken: the live version no longer compiles
             * @enum {string}
             */
            status: "draft" | "published" | "changed" | "broken";
            /** @description The live version */
            version?: number;
            /** @description Whether the live version writes */
            writes: boolean;
            /** @description The servers that list it */
            servers: string[];
        };
        WorkflowInput: {
            name: string;
            revision: number;
            /** Format: date-time */
            updatedAt: string;
            updatedBy: string;
            title?: string;
            description?: string;
            kind: string;
            /**
             * @description changed: the draft differs from the live version. broken: the live version no longer compiles
             * @enum {string}
             */
            status: "draft" | "published" | "changed" | "broken";
            /** @description The live version */
            version?: number;
            /** @description Whether the live version writes */
            writes: boolean;
            /** @description The servers that list it */
            servers: string[];
            /** @description The draft */
            source: {
                [key: string]: unknown;
            };
            /** @description What is wrong with the draft */
            readonly problems: components["schemas"]["ProblemInput"][];
            /** @description The source of the live version */
            live?: {
                [key: string]: unknown;
            };
            /** @description The published workflows that call it */
            calledBy: string[];
        };
        WorkflowCheckInput: {
            readonly problems: components["schemas"]["ProblemInput"][];
            /** @description Each step, with the steps of its block, by index, that must end before it starts */
            readonly outline: {
                readonly at: (string | number)[];
                /** @enum {string} */
                effect: "read" | "write";
                readonly after: number[];
            }[];
            /** @description Changes from the live version that break hosts which hold the old tool list */
            warnings: string[];
            /** @description Exactly what a host is given. Absent while there are errors */
            tool?: {
                definition: {
                    [key: string]: unknown;
                };
                tokens: number;
            };
        };
        DifferenceInput: {
            readonly path: (string | number)[];
            before?: unknown;
            after?: unknown;
        };
        PublishPreviewInput: {
            liveVersion?: number;
            live?: {
                [key: string]: unknown;
            };
            differences: components["schemas"]["DifferenceInput"][];
            /** @description Changes that break hosts which hold the old tool list */
            warnings: string[];
            /** @description One sentence for each saved test that fails. They do not stop the publishing */
            failingTests: string[];
            /** @description An error here stops the publishing. Paths start at the top of a file */
            readonly problems: components["schemas"]["ProblemInput"][];
        };
        PublishedWorkflowInput: {
            name: string;
            revision: number;
            /** Format: date-time */
            updatedAt: string;
            updatedBy: string;
            title?: string;
            description?: string;
            kind: string;
            /**
             * @description changed: the draft differs from the live version. broken: the live version no longer compiles
             * @enum {string}
             */
            status: "draft" | "published" | "changed" | "broken";
            /** @description The live version */
            version?: number;
            /** @description Whether the live version writes */
            writes: boolean;
            /** @description The servers that list it */
            servers: string[];
            /** @description The draft */
            source: {
                [key: string]: unknown;
            };
            /** @description What is wrong with the draft */
            readonly problems: components["schemas"]["ProblemInput"][];
            /** @description The source of the live version */
            live?: {
                [key: string]: unknown;
            };
            /** @description The published workflows that call it */
            calledBy: string[];
            warnings: string[];
            /** @description One sentence for each saved test that fails. They do not stop the publishing */
            failingTests: string[];
        };
        VersionSummaryInput: {
            version: number;
            live: boolean;
            /** Format: date-time */
            publishedAt: string;
            publishedBy: string;
        };
        VersionInput: {
            version: number;
            live: boolean;
            /** Format: date-time */
            publishedAt: string;
            publishedBy: string;
            source: {
                [key: string]: unknown;
            };
        };
        OfferedServerInput: {
            name: string;
            url: string;
            isPublic: boolean;
            tools: {
                name: string;
                workflow: string;
                title?: string;
                kind: string;
                writes: boolean;
            }[];
        };
        ServerInput: {
            name: string;
            url: string;
            isPublic: boolean;
            tools: {
                name: string;
                workflow: string;
                title?: string;
                kind: string;
                writes: boolean;
            }[];
            /** @description 0 for the default server until it is first saved */
            revision: number;
            definition: {
                [key: string]: unknown;
            };
            readonly problems: components["schemas"]["ProblemInput"][];
        };
        ApplyResultInput: {
            dryRun: boolean;
            changes: {
                /** @enum {string} */
                kind: "connection" | "workflow" | "server";
                name: string;
                /** @enum {string} */
                action: "created" | "updated" | "unchanged" | "kept" | "deleted";
                /** @description The live version of a workflow afterwards */
                version?: number;
            }[];
            /** @description Warnings */
            readonly problems: components["schemas"]["ProblemInput"][];
        };
        EvaluationInput: {
            value?: unknown;
            error?: string;
        };
        FormatInput: {
            workflow: {
                [key: string]: unknown;
            };
            /** @description The fields that any step takes */
            step: {
                [key: string]: unknown;
            };
            steps: {
                [key: string]: {
                    [key: string]: unknown;
                };
            };
            connections: {
                [key: string]: {
                    [key: string]: unknown;
                };
            };
            server: {
                [key: string]: unknown;
            };
            readonly helpers: {
                name: string;
                parameters: string;
                description: string;
            }[];
        };
        ConnectorInput: {
            name: string;
            title: string;
            category: string;
            summary: string;
            /** @description The connections that were made from it */
            addedAs: string[];
        };
        OfferedConnectionInput: {
            name: string;
            description?: string;
            /** @description As the source gives it */
            address?: string;
            fields: {
                key: string;
                label: string;
                isSecret: boolean;
                isOptional?: boolean;
                /**
                 * @description Present when it may be left out
                 * @enum {string}
                 */
                filledFrom?: "source" | "connection";
                /** @description Only ever an address, or the name of a header or a parameter */
                value?: string;
            }[];
            /** @description It works once someone has signed in to its system */
            needsAccount: boolean;
            /** @description What the catalog has under this name */
            existing?: {
                revision: number;
                updatedBy: string;
                difference?: {
                    before: {
                        [key: string]: unknown;
                    };
                    after: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        OfferedToolInput: {
            name: string;
            title: string;
            summary: string;
            request?: string;
            tags: string[];
            /** @description Roughly what listing it takes of a model's context */
            tokens: number;
            writes: boolean;
            /** @description False for a workflow that only others call */
            isListed: boolean;
            connections: string[];
            /** @description The workflows that it calls, which are added with it */
            needs: string[];
            /** @description With any, it stays a draft */
            gaps: string[];
            /**
             * @description `edited`: it differs, and a person last changed it
             * @enum {string}
             */
            status: "new" | "same" | "changed" | "edited";
            isPublished: boolean;
            /** @description What the catalog has under this name */
            existing?: {
                revision: number;
                updatedBy: string;
                difference?: {
                    before: {
                        [key: string]: unknown;
                    };
                    after: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        OfferInput: {
            /** @description Send it back to test a connection or to add tools */
            parcel: string;
            connections: components["schemas"]["OfferedConnectionInput"][];
            tools: components["schemas"]["OfferedToolInput"][];
            /** @description What was left out or changed */
            notes: {
                subject: string;
                message: string;
            }[];
            /** @description For cURL, the connections that exist for the command's origin */
            sameOrigin: string[];
            /** @description For OpenAPI, the published tools on the connection that the document does not have */
            absent: string[];
            /** @description All else that the default server lists */
            otherTools: {
                count: number;
                tokens: number;
            };
        };
        AddedInput: {
            connections: string[];
            /** @description The connections that work once someone has signed in to their system */
            needAccount: string[];
            published: string[];
            drafts: string[];
            /** @description Those that offer a published one */
            servers: string[];
        };
        PresentedRunInput: {
            result: {
                content: ({
                    type: string;
                    text?: string;
                } & {
                    [key: string]: unknown;
                })[];
                structuredContent?: unknown;
                isError?: boolean;
            } & {
                [key: string]: unknown;
            };
            /** @description Roughly how much of a model's context its texts take */
            tokens: number;
        };
        RunStatsInput: {
            total: {
                calls: number;
                /** @description Runs that failed, or whose outcome is unknown */
                errors: number;
                p50Ms?: number;
                p95Ms?: number;
            };
            /** @description Oldest first, with no gaps */
            series: {
                calls: number;
                /** @description Runs that failed, or whose outcome is unknown */
                errors: number;
                p50Ms?: number;
                p95Ms?: number;
                /** Format: date-time */
                at: string;
            }[];
            /** @description The most called first */
            workflows: {
                calls: number;
                /** @description Runs that failed, or whose outcome is unknown */
                errors: number;
                p50Ms?: number;
                p95Ms?: number;
                workflow: string;
            }[];
        };
        UpstreamToolInput: {
            /** @description The tool's name on the other server */
            name: string;
            /** @description The name that it is, or would be, published under */
            workflow: string;
            /** @enum {string} */
            status: "available" | "published" | "changed" | "gone";
            /** @enum {string} */
            effect: "read" | "write";
            /** @description Names this very definition when publishing */
            digest: string;
            /** @description Roughly how much of a model's context it takes */
            tokens: number;
            /** @description With hidden characters written as ⟦U+200B⟧ */
            definition: {
                title?: string;
                description?: string;
                inputSchema: {
                    [key: string]: unknown;
                };
                outputSchema?: {
                    [key: string]: unknown;
                };
                annotations?: {
                    [key: string]: unknown;
                };
            };
            /** @description If it has changed: what was published, written the same way */
            pinned?: {
                title?: string;
                description?: string;
                inputSchema: {
                    [key: string]: unknown;
                };
                outputSchema?: {
                    [key: string]: unknown;
                };
                annotations?: {
                    [key: string]: unknown;
                };
            };
            hasHiddenCharacters: boolean;
            /** @description Why it cannot be published */
            problems: string[];
        };
        /** @enum {string} */
        RunStatus: "running" | "awaiting_approval" | "awaiting_input" | "held" | "succeeded" | "failed" | "rejected" | "cancelled" | "unknown";
        Failure: {
            message: string;
            /** @description The step's key, such as `customer/lookup` or `loop/3/note` */
            step?: string;
            /** @description The other system's own status */
            status?: number;
            /** @enum {string} */
            outcome?: "not_sent" | "failed" | "unknown";
            /** @description A page where the caller can remove the cause */
            url?: string;
        };
        Approval: {
            id: string;
            runId: string;
            /** @description The page where a signed-in person answers */
            url: string;
            workflow: string;
            /** @description The workflow's title */
            title: string;
            caller: {
                id: string;
                name: string;
            };
            /** @description The key of the step that asks */
            step: string;
            /** @enum {string} */
            kind: "confirm" | "approve" | "ask";
            /** @enum {string} */
            by: "caller" | "approver";
            message: string;
            /** @description The answer to an `ask` */
            schema?: {
                [key: string]: unknown;
            };
            /** @description The run's arguments */
            input: unknown;
            /** @description The first write, as it will be sent */
            request?: {
                summary: string;
                details: unknown;
            };
            /** @description The items of the loop that holds that write */
            items?: unknown[];
            /** @description More than the length of `items`, if the list is very long */
            itemCount?: number;
            /** @description The writes that may follow */
            writes: string[];
            /** @enum {string} */
            status: "pending" | "approved" | "rejected" | "expired" | "cancelled";
            decidedBy?: {
                id: string;
                name: string;
            };
            reason?: string;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            expiresAt: string;
            /** Format: date-time */
            decidedAt?: string;
        };
        ApprovalView: {
            id: string;
            runId: string;
            /** @description The page where a signed-in person answers */
            url: string;
            workflow: string;
            /** @description The workflow's title */
            title: string;
            caller: {
                id: string;
                name: string;
            };
            /** @description The key of the step that asks */
            step: string;
            /** @enum {string} */
            kind: "confirm" | "approve" | "ask";
            /** @enum {string} */
            by: "caller" | "approver";
            message: string;
            /** @description The answer to an `ask` */
            schema?: {
                [key: string]: unknown;
            };
            /** @description The run's arguments */
            input: unknown;
            /** @description The first write, as it will be sent */
            request?: {
                summary: string;
                details: unknown;
            };
            /** @description The items of the loop that holds that write */
            items?: unknown[];
            /** @description More than the length of `items`, if the list is very long */
            itemCount?: number;
            /** @description The writes that may follow */
            writes: string[];
            /** @enum {string} */
            status: "pending" | "approved" | "rejected" | "expired" | "cancelled";
            decidedBy?: {
                id: string;
                name: string;
            };
            reason?: string;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            expiresAt: string;
            /** Format: date-time */
            decidedAt?: string;
            /** @description Whether the viewer can answer it, once signed in */
            mayDecide: boolean;
        };
        Progress: {
            /** @description 0 to 100; it never falls, but may stand still */
            percent: number;
            message: string;
        };
        RunSummary: {
            id: string;
            workflow: string;
            /** @description 0 for a test of a draft, or a name that no workflow has */
            version: number;
            server?: string;
            /** @enum {string} */
            via: "mcp" | "rest" | "a2a" | "test" | "notification";
            caller: {
                id: string;
                name: string;
                client?: string;
            };
            status: components["schemas"]["RunStatus"];
            /** Format: date-time */
            startedAt: string;
            /** @description Present once the run has ended */
            durationMs?: number;
        };
        RunLine: {
            id: string;
            workflow: string;
            /** @description 0 for a test of a draft, or a name that no workflow has */
            version: number;
            server?: string;
            /** @enum {string} */
            via: "mcp" | "rest" | "a2a" | "test" | "notification";
            caller: {
                id: string;
                name: string;
                client?: string;
            };
            status: components["schemas"]["RunStatus"];
            /** Format: date-time */
            startedAt: string;
            /** @description Present once the run has ended */
            durationMs?: number;
            input?: unknown;
            error?: string;
        };
        Run: {
            id: string;
            workflow: string;
            /** @description 0 for a test of a draft, or a name that no workflow has */
            version: number;
            server?: string;
            /** @enum {string} */
            via: "mcp" | "rest" | "a2a" | "test" | "notification";
            caller: {
                id: string;
                name: string;
                client?: string;
            };
            status: components["schemas"]["RunStatus"];
            /** Format: date-time */
            startedAt: string;
            /** @description Present once the run has ended */
            durationMs?: number;
            output?: unknown;
            error?: components["schemas"]["Failure"];
            /** @description The first writes that were made */
            writes: {
                step: string;
                summary: string;
            }[];
            writeCount: number;
            /** @description The first failures that `onError: continue` let pass */
            passedOver: components["schemas"]["Failure"][];
            passedOverCount: number;
            /** @description Steps that stopped at a limit, where the workflow does not say so itself */
            truncated?: string[];
            /** @description The first fields of `set`, `code` and `output` that came out undefined without `?.` */
            omitted?: {
                step?: string;
                field: string;
                message: string;
            }[];
            /** @description The run in which an administrator took this one further */
            resumedAs?: string;
            progress?: components["schemas"]["Progress"];
            /** @description What the run is waiting for: the first of `openApprovals` */
            approval?: components["schemas"]["Approval"];
            /** @description All that it is waiting for, which can be answered in any order. The caller's own come first */
            openApprovals?: components["schemas"]["Approval"][];
            /**
             * @description This call repeated an earlier one, whose run this is. `refused`: that run wrote and did not succeed
             * @enum {string}
             */
            repeat?: "joined" | "refused";
        };
        StepView: {
            /** @description Unique in the run: ids, branches and rounds, joined by `/` */
            key: string;
            /** @description The workflow that holds the step */
            workflow: string;
            /** @description The step's place in that workflow's source */
            readonly at: (string | number)[];
            id: string;
            kind: string;
            title?: string;
            /** @enum {string} */
            effect: "read" | "write";
            /** @enum {string} */
            status: "running" | "waiting" | "succeeded" | "skipped" | "failed" | "unknown" | "cancelled";
            attempts: number;
            /** @description Milliseconds since 1970 */
            startedAt: number;
            endedAt?: number;
            input?: unknown;
            output?: unknown;
            error?: components["schemas"]["Failure"];
            /** @description Its data was too large to keep */
            cut?: boolean;
        };
        RunDetail: {
            id: string;
            workflow: string;
            /** @description 0 for a test of a draft, or a name that no workflow has */
            version: number;
            server?: string;
            /** @enum {string} */
            via: "mcp" | "rest" | "a2a" | "test" | "notification";
            caller: {
                id: string;
                name: string;
                client?: string;
            };
            status: components["schemas"]["RunStatus"];
            /** Format: date-time */
            startedAt: string;
            /** @description Present once the run has ended */
            durationMs?: number;
            output?: unknown;
            error?: components["schemas"]["Failure"];
            /** @description The first writes that were made */
            writes: {
                step: string;
                summary: string;
            }[];
            writeCount: number;
            /** @description The first failures that `onError: continue` let pass */
            passedOver: components["schemas"]["Failure"][];
            passedOverCount: number;
            /** @description Steps that stopped at a limit, where the workflow does not say so itself */
            truncated?: string[];
            /** @description The first fields of `set`, `code` and `output` that came out undefined without `?.` */
            omitted?: {
                step?: string;
                field: string;
                message: string;
            }[];
            /** @description The run in which an administrator took this one further */
            resumedAs?: string;
            progress?: components["schemas"]["Progress"];
            /** @description What the run is waiting for: the first of `openApprovals` */
            approval?: components["schemas"]["Approval"];
            /** @description All that it is waiting for, which can be answered in any order. The caller's own come first */
            openApprovals?: components["schemas"]["Approval"][];
            /**
             * @description This call repeated an earlier one, whose run this is. `refused`: that run wrote and did not succeed
             * @enum {string}
             */
            repeat?: "joined" | "refused";
            input?: unknown;
            steps: components["schemas"]["StepView"][];
            /** @description Steps beyond the most that a run keeps */
            stepsLeftOut: number;
            /** @description For a test: the draft that ran */
            source?: unknown;
            /** @description Later calls that were answered with this run */
            repeats: number;
            approvals: components["schemas"]["ApprovalView"][];
            /** @description The viewer may see the run, but not its data */
            dataHidden: boolean;
            resumable: boolean;
        };
        AuditEvent: {
            id: number;
            /** Format: date-time */
            at: string;
            actor: {
                id: string;
                name: string;
                credential: string;
            };
            action: string;
            subject: string;
            details: unknown;
        };
        Person: {
            id: string;
            name: string;
            email: string;
            /** @enum {string} */
            role: "administrator" | "editor" | "approver" | "member";
            groups: string[];
            /** @enum {string} */
            status: "invited" | "active" | "disabled";
            hasPassword: boolean;
            signedInAt: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        OAuthClient: {
            id: string;
            clientId: string;
            name: string;
            /**
             * @description Only a dynamic client can claim any name.
             * @enum {string}
             */
            registration: "dynamic" | "document" | "manual";
            redirectUris: string[];
            /** Format: date-time */
            createdAt: string;
        };
        SignedInClient: {
            id: string;
            client: string;
            /** @description Null if the public URL has changed since, so that it no longer works. */
            server: string | null;
            readOnly: boolean;
            /** Format: date-time */
            refreshedAt: string;
        };
        Account: {
            connection: string;
            description?: string;
            /** @description Where the login is sent. */
            origin: string;
            /**
             * @description How it is connected.
             * @enum {string}
             */
            method: "oauth" | "token" | "password";
            /** @description Everyone acts through it, and an administrator connects it. */
            shared: boolean;
            connected: boolean;
        };
        ConsentRequest: {
            client: {
                clientId: string;
                name: string;
                /**
                 * @description Only a dynamic client can claim any name.
                 * @enum {string}
                 */
                registration: "dynamic" | "document" | "manual";
            };
            redirectUri: string;
            redirectsToThisComputer: boolean;
            asksToWrite: boolean;
            /** @description The server that the client asked for or, if it named none, those to choose from. Empty if nobody is signed in, or if the person may not use it. */
            servers: {
                name: string;
                url: string;
                readonly tools: {
                    name: string;
                    title?: string;
                    writes: boolean;
                }[];
            }[];
        };
        ClientAttempts: {
            /** @description The name of the OAuth client or key; before that is known, the user agent. */
            client: string;
            /** Format: date-time */
            at: string;
            /**
             * @description The stage of its last attempt.
             * @enum {string}
             */
            stage: "challenged" | "discovered" | "registered" | "authorizing" | "consented" | "token" | "connected" | "listed" | "refreshed";
            /** @description Why it likely got no further. Null when all is well. */
            cause: string | null;
            /** @description Newest first. */
            attempts: {
                /** Format: date-time */
                at: string;
                /** @enum {string} */
                stage: "challenged" | "discovered" | "registered" | "authorizing" | "consented" | "token" | "connected" | "listed" | "refreshed";
                server?: string;
                person?: string;
                address?: string;
                error?: string;
            }[];
        };
        DoctorCheck: {
            title: string;
            /** @enum {string} */
            status: "ok" | "warning" | "failed";
            message: string;
        };
        Key: {
            id: string;
            name: string;
            /** @description Its first characters. */
            start: string;
            owner: {
                id: string;
                name: string;
            };
            /** @description Null: any server that its owner may use. */
            servers: string[] | null;
            readOnly: boolean;
            expiresAt: string | null;
            usedAt: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        Problem: {
            /** @enum {string} */
            severity: "error" | "warning";
            readonly path: (string | number)[];
            message: string;
            line?: number;
            column?: number;
        };
        /** @description An error, as RFC 9457 lays it out. */
        ProblemDocument: {
            type: string;
            title: string;
            status: number;
            detail: string;
            /** @description Each finding, with its place in what was sent. */
            readonly problems?: components["schemas"]["Problem"][];
        };
        Session: {
            /** @description Null if nobody is signed in. */
            user: components["schemas"]["Person"] | null;
            /** @description There is no administrator yet. */
            needsSetup: boolean;
            sso: {
                label: string;
            } | null;
        };
        SingleSignOn: {
            /** @description To register with the provider. */
            redirectUri: string;
            /** @description Set by TOOLSPAN_SSO_* variables, so it cannot be changed here. */
            fromVariables: boolean;
            settings: {
                /**
                 * @description The sign-in page offers "Sign in with LABEL".
                 * @default single sign-on
                 */
                label: string;
                /** Format: uri */
                issuer: string;
                clientId: string;
                /**
                 * @description Anyone with a verified address at one of these may enter. Others need an invitation.
                 * @default []
                 */
                domains: string[];
                /**
                 * @description The role of those who enter uninvited.
                 * @default member
                 * @enum {string}
                 */
                role: "editor" | "approver" | "member";
                /**
                 * @description Asked for beside openid, email and profile.
                 * @default []
                 */
                scopes: string[];
                /**
                 * @description The claim that is true when the address is verified.
                 * @default email_verified
                 */
                verifiedClaim: string;
                /** @description The claim that replaces a person's groups at each sign-in. */
                groupsClaim?: string;
            } | null;
        };
        /** @description A link that works once. It is shown only now: pass it on yourself. */
        PasswordLink: {
            url: string;
            /** Format: date-time */
            expiresAt: string;
        };
        Connection: {
            name: string;
            revision: number;
            /** Format: date-time */
            updatedAt: string;
            updatedBy: string;
            kind: string;
            /** @description Without its secrets. References to variables are shown */
            definition: {
                [key: string]: unknown;
            };
            /** @description The places that hold a secret, which is kept when a save leaves it out */
            secretsSet: (string | number)[][];
            /** @description The published workflows that use it */
            usedBy: string[];
            readonly problems: components["schemas"]["Problem"][];
        };
        ConnectionTest: {
            ok: boolean;
            message: string;
        };
        WorkflowSummary: {
            name: string;
            revision: number;
            /** Format: date-time */
            updatedAt: string;
            updatedBy: string;
            title?: string;
            description?: string;
            kind: string;
            /**
             * @description changed: the draft differs from the live version. broken: the live version no longer compiles
             * @enum {string}
             */
            status: "draft" | "published" | "changed" | "broken";
            /** @description The live version */
            version?: number;
            /** @description Whether the live version writes */
            writes: boolean;
            /** @description The servers that list it */
            servers: string[];
        };
        Workflow: {
            name: string;
            revision: number;
            /** Format: date-time */
            updatedAt: string;
            updatedBy: string;
            title?: string;
            description?: string;
            kind: string;
            /**
             * @description changed: the draft differs from the live version. broken: the live version no longer compiles
             * @enum {string}
             */
            status: "draft" | "published" | "changed" | "broken";
            /** @description The live version */
            version?: number;
            /** @description Whether the live version writes */
            writes: boolean;
            /** @description The servers that list it */
            servers: string[];
            /** @description The draft */
            source: {
                [key: string]: unknown;
            };
            /** @description What is wrong with the draft */
            readonly problems: components["schemas"]["Problem"][];
            /** @description The source of the live version */
            live?: {
                [key: string]: unknown;
            };
            /** @description The published workflows that call it */
            calledBy: string[];
        };
        WorkflowCheck: {
            readonly problems: components["schemas"]["Problem"][];
            /** @description Each step, with the steps of its block, by index, that must end before it starts */
            readonly outline: {
                readonly at: (string | number)[];
                /** @enum {string} */
                effect: "read" | "write";
                readonly after: number[];
            }[];
            /** @description Changes from the live version that break hosts which hold the old tool list */
            warnings: string[];
            /** @description Exactly what a host is given. Absent while there are errors */
            tool?: {
                definition: {
                    [key: string]: unknown;
                };
                tokens: number;
            };
        };
        Difference: {
            readonly path: (string | number)[];
            before?: unknown;
            after?: unknown;
        };
        PublishPreview: {
            liveVersion?: number;
            live?: {
                [key: string]: unknown;
            };
            differences: components["schemas"]["Difference"][];
            /** @description Changes that break hosts which hold the old tool list */
            warnings: string[];
            /** @description One sentence for each saved test that fails. They do not stop the publishing */
            failingTests: string[];
            /** @description An error here stops the publishing. Paths start at the top of a file */
            readonly problems: components["schemas"]["Problem"][];
        };
        PublishedWorkflow: {
            name: string;
            revision: number;
            /** Format: date-time */
            updatedAt: string;
            updatedBy: string;
            title?: string;
            description?: string;
            kind: string;
            /**
             * @description changed: the draft differs from the live version. broken: the live version no longer compiles
             * @enum {string}
             */
            status: "draft" | "published" | "changed" | "broken";
            /** @description The live version */
            version?: number;
            /** @description Whether the live version writes */
            writes: boolean;
            /** @description The servers that list it */
            servers: string[];
            /** @description The draft */
            source: {
                [key: string]: unknown;
            };
            /** @description What is wrong with the draft */
            readonly problems: components["schemas"]["Problem"][];
            /** @description The source of the live version */
            live?: {
                [key: string]: unknown;
            };
            /** @description The published workflows that call it */
            calledBy: string[];
            warnings: string[];
            /** @description One sentence for each saved test that fails. They do not stop the publishing */
            failingTests: string[];
        };
        VersionSummary: {
            version: number;
            live: boolean;
            /** Format: date-time */
            publishedAt: string;
            publishedBy: string;
        };
        Version: {
            version: number;
            live: boolean;
            /** Format: date-time */
            publishedAt: string;
            publishedBy: string;
            source: {
                [key: string]: unknown;
            };
        };
        OfferedServer: {
            name: string;
            url: string;
            isPublic: boolean;
            tools: {
                name: string;
                workflow: string;
                title?: string;
                kind: string;
                writes: boolean;
            }[];
        };
        Server: {
            name: string;
            url: string;
            isPublic: boolean;
            tools: {
                name: string;
                workflow: string;
                title?: string;
                kind: string;
                writes: boolean;
            }[];
            /** @description 0 for the default server until it is first saved */
            revision: number;
            definition: {
                [key: string]: unknown;
            };
            readonly problems: components["schemas"]["Problem"][];
        };
        ApplyResult: {
            dryRun: boolean;
            changes: {
                /** @enum {string} */
                kind: "connection" | "workflow" | "server";
                name: string;
                /** @enum {string} */
                action: "created" | "updated" | "unchanged" | "kept" | "deleted";
                /** @description The live version of a workflow afterwards */
                version?: number;
            }[];
            /** @description Warnings */
            readonly problems: components["schemas"]["Problem"][];
        };
        Evaluation: {
            value?: unknown;
            error?: string;
        };
        Format: {
            workflow: {
                [key: string]: unknown;
            };
            /** @description The fields that any step takes */
            step: {
                [key: string]: unknown;
            };
            steps: {
                [key: string]: {
                    [key: string]: unknown;
                };
            };
            connections: {
                [key: string]: {
                    [key: string]: unknown;
                };
            };
            server: {
                [key: string]: unknown;
            };
            readonly helpers: {
                name: string;
                parameters: string;
                description: string;
            }[];
        };
        Connector: {
            name: string;
            title: string;
            category: string;
            summary: string;
            /** @description The connections that were made from it */
            addedAs: string[];
        };
        OfferedConnection: {
            name: string;
            description?: string;
            /** @description As the source gives it */
            address?: string;
            fields: {
                key: string;
                label: string;
                isSecret: boolean;
                isOptional?: boolean;
                /**
                 * @description Present when it may be left out
                 * @enum {string}
                 */
                filledFrom?: "source" | "connection";
                /** @description Only ever an address, or the name of a header or a parameter */
                value?: string;
            }[];
            /** @description It works once someone has signed in to its system */
            needsAccount: boolean;
            /** @description What the catalog has under this name */
            existing?: {
                revision: number;
                updatedBy: string;
                difference?: {
                    before: {
                        [key: string]: unknown;
                    };
                    after: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        OfferedTool: {
            name: string;
            title: string;
            summary: string;
            request?: string;
            tags: string[];
            /** @description Roughly what listing it takes of a model's context */
            tokens: number;
            writes: boolean;
            /** @description False for a workflow that only others call */
            isListed: boolean;
            connections: string[];
            /** @description The workflows that it calls, which are added with it */
            needs: string[];
            /** @description With any, it stays a draft */
            gaps: string[];
            /**
             * @description `edited`: it differs, and a person last changed it
             * @enum {string}
             */
            status: "new" | "same" | "changed" | "edited";
            isPublished: boolean;
            /** @description What the catalog has under this name */
            existing?: {
                revision: number;
                updatedBy: string;
                difference?: {
                    before: {
                        [key: string]: unknown;
                    };
                    after: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        Offer: {
            /** @description Send it back to test a connection or to add tools */
            parcel: string;
            connections: components["schemas"]["OfferedConnection"][];
            tools: components["schemas"]["OfferedTool"][];
            /** @description What was left out or changed */
            notes: {
                subject: string;
                message: string;
            }[];
            /** @description For cURL, the connections that exist for the command's origin */
            sameOrigin: string[];
            /** @description For OpenAPI, the published tools on the connection that the document does not have */
            absent: string[];
            /** @description All else that the default server lists */
            otherTools: {
                count: number;
                tokens: number;
            };
        };
        Added: {
            connections: string[];
            /** @description The connections that work once someone has signed in to their system */
            needAccount: string[];
            published: string[];
            drafts: string[];
            /** @description Those that offer a published one */
            servers: string[];
        };
        PresentedRun: {
            result: {
                content: ({
                    type: string;
                    text?: string;
                } & {
                    [key: string]: unknown;
                })[];
                structuredContent?: unknown;
                isError?: boolean;
            } & {
                [key: string]: unknown;
            };
            /** @description Roughly how much of a model's context its texts take */
            tokens: number;
        };
        RunStats: {
            total: {
                calls: number;
                /** @description Runs that failed, or whose outcome is unknown */
                errors: number;
                p50Ms?: number;
                p95Ms?: number;
            };
            /** @description Oldest first, with no gaps */
            series: {
                calls: number;
                /** @description Runs that failed, or whose outcome is unknown */
                errors: number;
                p50Ms?: number;
                p95Ms?: number;
                /** Format: date-time */
                at: string;
            }[];
            /** @description The most called first */
            workflows: {
                calls: number;
                /** @description Runs that failed, or whose outcome is unknown */
                errors: number;
                p50Ms?: number;
                p95Ms?: number;
                workflow: string;
            }[];
        };
        UpstreamTool: {
            /** @description The tool's name on the other server */
            name: string;
            /** @description The name that it is, or would be, published under */
            workflow: string;
            /** @enum {string} */
            status: "available" | "published" | "changed" | "gone";
            /** @enum {string} */
            effect: "read" | "write";
            /** @description Names this very definition when publishing */
            digest: string;
            /** @description Roughly how much of a model's context it takes */
            tokens: number;
            /** @description With hidden characters written as ⟦U+200B⟧ */
            definition: {
                title?: string;
                description?: string;
                inputSchema: {
                    [key: string]: unknown;
                };
                outputSchema?: {
                    [key: string]: unknown;
                };
                annotations?: {
                    [key: string]: unknown;
                };
            };
            /** @description If it has changed: what was published, written the same way */
            pinned?: {
                title?: string;
                description?: string;
                inputSchema: {
                    [key: string]: unknown;
                };
                outputSchema?: {
                    [key: string]: unknown;
                };
                annotations?: {
                    [key: string]: unknown;
                };
            };
            hasHiddenCharacters: boolean;
            /** @description Why it cannot be published */
            problems: string[];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    getHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "ok";
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getReadiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "ok";
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getSession: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    signIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Format: email */
                    email: string;
                    password: string;
                };
            };
        };
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    signOut: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    changePassword: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    current: string;
                    password: string;
                };
            };
        };
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    setUp: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description The link's `token`. */
                    token: string;
                    name: string;
                    /** Format: email */
                    email: string;
                    password: string;
                };
            };
        };
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getInvitation: {
        parameters: {
            query: {
                /** @description The link's `token`. */
                token: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        email: string;
                        /** @enum {string} */
                        role: "administrator" | "editor" | "approver" | "member";
                        /** @enum {string} */
                        status: "invited" | "active" | "disabled";
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    acceptInvitation: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description The link's `token`. */
                    token: string;
                    name?: string;
                    password: string;
                };
            };
        };
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listUsers: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Person"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    inviteUser: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Format: email */
                    email: string;
                    name?: string;
                    /**
                     * @default member
                     * @enum {string}
                     */
                    role?: "administrator" | "editor" | "approver" | "member";
                    /** @default [] */
                    groups?: string[];
                };
            };
        };
        responses: {
            /** @description Default Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        email: string;
                        /** @enum {string} */
                        role: "administrator" | "editor" | "approver" | "member";
                        groups: string[];
                        /** @enum {string} */
                        status: "invited" | "active" | "disabled";
                        hasPassword: boolean;
                        signedInAt: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        invitation: components["schemas"]["PasswordLink"];
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Person"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    changeUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name?: string;
                    /** @enum {string} */
                    role?: "administrator" | "editor" | "approver" | "member";
                    groups?: string[];
                    disabled?: boolean;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Person"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    createPasswordLink: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PasswordLink"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listGroups: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: {
                            name: string;
                            members: number;
                        }[];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listKeys: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description For an administrator: only this person's. */
                owner?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Key"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    createKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                    /** @description The only servers that it is good for. */
                    servers?: string[];
                    /**
                     * @description It cannot call a tool that writes.
                     * @default false
                     */
                    readOnly?: boolean;
                    /** Format: date-time */
                    expiresAt?: string;
                };
            };
        };
        responses: {
            /** @description Default Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        /** @description Its first characters. */
                        start: string;
                        owner: {
                            id: string;
                            name: string;
                        };
                        /** @description Null: any server that its owner may use. */
                        servers: string[] | null;
                        readOnly: boolean;
                        expiresAt: string | null;
                        usedAt: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        /** @description Shown only now. */
                        key: string;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    revokeKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getConsentRequest: {
        parameters: {
            query: {
                /** @description The consent page's query string. */
                request: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConsentRequest"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    decideConsent: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description The consent page's query string. */
                    request: string;
                    approve: boolean;
                    /** @description One of `servers`. Default: the first. */
                    server?: string;
                    /**
                     * @description Withholds the tools that write.
                     * @default false
                     */
                    readOnly?: boolean;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Where to send the browser. */
                        url: string;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listSignedInClients: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["SignedInClient"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    signOutClient: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listOAuthClients: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["OAuthClient"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    addOAuthClient: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                    redirectUris: string[];
                    /**
                     * @default client_secret_post
                     * @enum {string}
                     */
                    authentication?: "client_secret_post" | "client_secret_basic" | "private_key_jwt" | "none";
                    /** @description Its public keys, for `private_key_jwt`. */
                    jwks?: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Default Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        clientId: string;
                        name: string;
                        /**
                         * @description Only a dynamic client can claim any name.
                         * @enum {string}
                         */
                        registration: "dynamic" | "document" | "manual";
                        redirectUris: string[];
                        /** Format: date-time */
                        createdAt: string;
                        /** @description Shown only now. */
                        clientSecret?: string;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteOAuthClient: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getSso: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SingleSignOn"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    setSso: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /**
                     * @description The sign-in page offers "Sign in with LABEL".
                     * @default single sign-on
                     */
                    label?: string;
                    /** Format: uri */
                    issuer: string;
                    clientId: string;
                    clientSecret?: string;
                    /**
                     * @description Anyone with a verified address at one of these may enter. Others need an invitation.
                     * @default []
                     */
                    domains?: string[];
                    /**
                     * @description The role of those who enter uninvited.
                     * @default member
                     * @enum {string}
                     */
                    role?: "editor" | "approver" | "member";
                    /**
                     * @description Asked for beside openid, email and profile.
                     * @default []
                     */
                    scopes?: string[];
                    /**
                     * @description The claim that is true when the address is verified.
                     * @default email_verified
                     */
                    verifiedClaim?: string;
                    /** @description The claim that replaces a person's groups at each sign-in. */
                    groupsClaim?: string;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SingleSignOn"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteSso: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    startSso: {
        parameters: {
            query?: {
                /** @description The page to come back to. */
                next?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description To the provider. A failure comes back to /sign-in with `error` and `error_description`. */
            302: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    runDoctorChecks: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["DoctorCheck"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listClientAttempts: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["ClientAttempts"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listAuditEvents: {
        parameters: {
            query?: {
                /** @description A person's id. */
                actor?: string;
                /** @description An action such as `workflow.publish`, or `workflow` for all that begin so. */
                action?: string & (unknown & unknown);
                subject?: string;
                from?: string;
                to?: string;
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["AuditEvent"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    exportAuditEvents: {
        parameters: {
            query?: {
                /** @description A person's id. */
                actor?: string;
                /** @description An action such as `workflow.publish`, or `workflow` for all that begin so. */
                action?: string & (unknown & unknown);
                subject?: string;
                from?: string;
                to?: string;
                format?: "jsonl" | "csv";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A file to download. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/jsonl": unknown;
                    "text/csv": unknown;
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listConnections: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description Words that must all occur in the name, title or description */
                search?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Connection"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getConnection: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Connection"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    saveConnection: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    definition: {
                        [key: string]: unknown;
                    };
                    /** @description The revision that was read, or 0 to create. A stale one gets 409. Left out, anything is overwritten */
                    revision?: number;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Connection"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteConnection: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    testConnection: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    definition?: {
                        [key: string]: unknown;
                    };
                } | null;
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConnectionTest"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listBrokenConnections: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: {
                            name: string;
                            message: string;
                        }[];
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listWorkflows: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description Words that must all occur in the name, title or description */
                search?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["WorkflowSummary"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getWorkflow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Workflow"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    saveWorkflow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    source: {
                        [key: string]: unknown;
                    };
                    /** @description The revision that was read, or 0 to create. A stale one gets 409. Left out, anything is overwritten */
                    revision?: number;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Workflow"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteWorkflow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    checkWorkflow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Default: the draft */
                    source?: {
                        [key: string]: unknown;
                    };
                } | null;
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkflowCheck"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    renameWorkflow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Workflow"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    previewPublishing: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PublishPreview"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    publishWorkflow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description The revision that was read, or 0 to create. A stale one gets 409. Left out, anything is overwritten */
                    revision?: number;
                } | null;
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PublishedWorkflow"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    unpublishWorkflow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Workflow"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listVersions: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string & (unknown & unknown);
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["VersionSummary"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getVersion: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Version"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    rollBackWorkflow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    version: number;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PublishedWorkflow"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listMyServers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["OfferedServer"][];
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listServers: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
                /** @description Words that must all occur in the name, title or description */
                search?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Server"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getServer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Server"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    saveServer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    definition: {
                        [key: string]: unknown;
                    };
                    /** @description The revision that was read, or 0 to create. A stale one gets 409. Left out, anything is overwritten */
                    revision?: number;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Server"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteServer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getTypedClient: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description TypeScript source. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    applyFile: {
        parameters: {
            query?: {
                /** @description Only say what would change */
                dryRun?: string;
                /** @description Delete what the file does not hold */
                prune?: string;
                /** @description Overwrite edits that were made in the UI */
                force?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description A Toolspan file */
        requestBody: {
            content: {
                "application/yaml": unknown;
                "application/json": unknown;
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ApplyResult"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    exportFile: {
        parameters: {
            query?: {
                format?: "yaml" | "json";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A Toolspan file. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/yaml": string;
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getFormat: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Format"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    evaluateExpression: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Any value, with {{ }} in its strings */
                    template?: unknown;
                    /** @description In place of a template */
                    code?: string;
                    /** @description The variables, such as input and steps */
                    scope?: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Evaluation"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listConnectors: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Connector"][];
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    previewConnector: {
        parameters: {
            query?: {
                /** @description The connection's name, and the start of each tool's. Default: the connector's */
                prefix?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Offer"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    previewImport: {
        parameters: {
            query?: {
                /** @description Where to fetch the document, in place of a body */
                url?: string;
                /** @description The connection's name, for OpenAPI and cURL */
                connection?: string;
                /** @description Goes in front of each tool's name, and of each connection's from n8n */
                prefix?: string;
                /** @description For cURL, the tool's name */
                tool?: string;
                /** @description For cURL, the tool's description */
                description?: string;
            };
            header?: never;
            path: {
                format: "openapi" | "curl" | "n8n";
            };
            cookie?: never;
        };
        /** @description The document or the command, as it is */
        requestBody: {
            content: {
                "application/octet-stream": unknown;
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Offer"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    testOfferedConnection: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    parcel: string;
                    connection: string;
                    /**
                     * @description By each field's key
                     * @default {}
                     */
                    settings?: {
                        [key: string]: string | {
                            /** Environment variable */
                            env: string;
                        };
                    };
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConnectionTest"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    addOfferedTools: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    parcel: string;
                    tools: string[];
                    /**
                     * @description Otherwise all are saved as drafts
                     * @default false
                     */
                    publish?: boolean;
                    /**
                     * @description One that exists and is not named here is used as it is
                     * @default {}
                     */
                    connections?: {
                        [key: string]: {
                            /**
                             * @description By each field's key
                             * @default {}
                             */
                            settings?: {
                                [key: string]: string | {
                                    /** Environment variable */
                                    env: string;
                                };
                            };
                            /** @description To update one that exists */
                            revision?: number;
                        };
                    };
                    /**
                     * @description The revision of each differing tool to replace
                     * @default {}
                     */
                    replace?: {
                        [key: string]: number;
                    };
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Added"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listUpstreamTools: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["UpstreamTool"][];
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    publishUpstreamTools: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    tools: {
                        workflow: string;
                        /** @description Of the definition that was reviewed */
                        digest: string;
                        /**
                         * @description Default: as it is published, or else write
                         * @enum {string}
                         */
                        effect?: "read" | "write";
                    }[];
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["UpstreamTool"][];
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    startRun: {
        parameters: {
            query?: {
                /** @description Seconds to wait for the run to end or to need a person. Default: `TOOLSPAN_CALL_WAIT` */
                wait?: number;
            };
            header?: {
                "idempotency-key"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": unknown;
            };
        };
        responses: {
            /** @description The run has ended. Its `status` says how. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description The run is under way, or waits for a person. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    testWorkflow: {
        parameters: {
            query?: {
                /** @description Seconds to wait for the run to end or to need a person. Default: `TOOLSPAN_CALL_WAIT` */
                wait?: number;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Default: the saved draft */
                    source?: unknown;
                    input?: unknown;
                    /** @description Runs only the step at `at`, on these earlier steps' values and loop variables */
                    focus?: {
                        at: (string | number)[];
                        steps: {
                            [key: string]: unknown;
                        };
                        locals?: {
                            [key: string]: unknown;
                        };
                    };
                };
            };
        };
        responses: {
            /** @description The run has ended. Its `status` says how. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description The run is under way, or waits for a person. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    waitForRun: {
        parameters: {
            query?: {
                /** @description Seconds to wait for the run to end or to need a person. Default: `TOOLSPAN_CALL_WAIT` */
                wait?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The run has ended. Its `status` says how. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description The run is under way, or waits for a person. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    cancelRun: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The run has ended. Its `status` says how. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description The run is under way, or waits for a person. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    settleRun: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description The step's key */
                    step: string;
                    happened: boolean;
                    /** @description The step's value, if later steps read it */
                    output?: unknown;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    resumeRun: {
        parameters: {
            query?: {
                /** @description Seconds to wait for the run to end or to need a person. Default: `TOOLSPAN_CALL_WAIT` */
                wait?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The run has ended. Its `status` says how. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description The run is under way, or waits for a person. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    keepRunAsTest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    run: string;
                    name: string;
                };
            };
        };
        responses: {
            /** @description Default Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        input?: unknown;
                        caller?: {
                            id?: string;
                            name?: string;
                            email?: string;
                            groups?: string[];
                        };
                        /** @description By key, each step that reaches a system or a person */
                        steps?: {
                            [key: string]: {
                                /** @description What the step must send */
                                request?: unknown;
                                /** @description The step's value */
                                reply?: unknown;
                                /** @description In place of `reply`: how the step fails */
                                error?: {
                                    message: string;
                                    status?: number;
                                    /** @enum {string} */
                                    outcome?: "not_sent" | "failed" | "unknown";
                                };
                            };
                        };
                        /** @description The output that the run must give */
                        output?: unknown;
                        /** @description In place of `output`: a text that its error must hold */
                        error?: string;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listRuns: {
        parameters: {
            query?: {
                workflow?: string;
                status?: components["schemas"]["RunStatusInput"];
                via?: "mcp" | "rest" | "a2a" | "test" | "notification";
                /** @description A person's id */
                caller?: string;
                /** @description Text in the workflow's or caller's name, the arguments or the error; or a run's id */
                q?: string;
                from?: string;
                to?: string;
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["RunLine"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    exportRuns: {
        parameters: {
            query?: {
                workflow?: string;
                status?: components["schemas"]["RunStatusInput"];
                via?: "mcp" | "rest" | "a2a" | "test" | "notification";
                /** @description A person's id */
                caller?: string;
                /** @description Text in the workflow's or caller's name, the arguments or the error; or a run's id */
                q?: string;
                from?: string;
                to?: string;
                format?: "jsonl" | "csv";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A file to download. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/jsonl": unknown;
                    "text/csv": unknown;
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getRunStats: {
        parameters: {
            query?: {
                range?: "24h" | "7d" | "30d";
                workflow?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunStats"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getRun: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunDetail"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listApprovals: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
                status?: "pending" | "approved" | "rejected" | "expired" | "cancelled";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["ApprovalView"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getApproval: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ApprovalView"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    decideApproval: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    approve: boolean;
                    reason?: string;
                    /** @description The answer to an `ask` */
                    value?: unknown;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ApprovalView"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getPresentedRun: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PresentedRun"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listAccounts: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The `next` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Account"][];
                        /** @description The cursor of the next page, if any. */
                        next: string | null;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getAccountTicket: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                ticket: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    saveAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                connection: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    token: string;
                } | {
                    username: string & (unknown & unknown);
                    password: string;
                };
            };
        };
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    disconnectAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                connection: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    authorizeAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                connection: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Default Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Where to send the browser. */
                        url: string;
                    };
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    finishAccountAuthorization: {
        parameters: {
            query: {
                state: string;
                code?: string;
                error?: string;
                error_description?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    backUp: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description For `toolspan restore`. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/gzip": unknown;
                };
            };
            /** @description An error. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
}
