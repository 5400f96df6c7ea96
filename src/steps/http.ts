import type { HttpClient } from '../connections/http/client.ts';
import { type HttpDefinition, RESPONSE_TEST_HINT } from '../connections/http/format.ts';
import type { HttpResponse } from '../connections/http/response.ts';
import { headerNameFault, isJsonType, isReadMethod } from '../connections/http/syntax.ts';
import { isObject } from '../core/json.ts';
import { isOneExpression } from '../expression/template.ts';
import { type HttpConfig, httpStepSchema } from './http/format.ts';
import { compilePages, type PagedRequest } from './http/pages.ts';
import { compileRequest, encodeRequest, type PreparedRequest, targetOf } from './http/request.ts';
import { action, defineStep, type RequestTraits, type StepCompiler, type StepContext } from './step-kind.ts';

function contentTypeIn(headers: HttpConfig['headers'] | HttpDefinition['headers']): string | undefined {
  const type = Object.entries(isObject(headers) ? headers : {}).find(([name]) => /^content-type$/i.test(name))?.[1];
  return typeof type === 'string' ? type : undefined;
}

function checkConfig(config: HttpConfig, usualType: string | undefined, compiler: StepCompiler): void {
  const { method, headers, body, failWhen, paginate } = config;
  const [first, second] = (['body', 'form', 'multipart', 'binary'] as const).filter((key) => config[key] !== undefined);
  if (second) compiler.error([second], `A request has one body: keep either ${first} or ${second}`);
  if (first && !method) compiler.error([first], 'Give the method, such as POST, since the default GET takes no body');

  const isJson = typeof headers !== 'string' && isJsonType(contentTypeIn(headers) ?? usualType ?? 'application/json');
  if (isJson && typeof body === 'string' && /^\s*\[?\s*\{\s*"/.test(body)) {
    compiler.error(['body'], 'Write the body as a map of values. This text would be sent as one JSON string');
  }
  for (const name of Object.keys(isObject(headers) ? headers : {})) {
    const fault = headerNameFault(name);
    if (fault) compiler.error(['headers', name], fault);
  }
  if (typeof failWhen === 'string' && !isOneExpression(failWhen)) compiler.error(['failWhen'], RESPONSE_TEST_HINT);
  if (paginate && config.idempotencyKey) compiler.error(['idempotencyKey'], 'One key cannot stand for several pages');
}

export const httpStep = defineStep({
  schema: httpStepSchema,
  compile(config, compiler) {
    const { connection, method = 'GET', path = '', styles = {} } = config;
    const definition = compiler.connection(connection, 'http');
    const usualType = contentTypeIn(definition?.headers);
    checkConfig(config, usualType, compiler);
    const prepare = compileRequest(config, definition, compiler);
    const test =
      config.failWhen === undefined
        ? undefined
        : compiler.template(config.failWhen, ['failWhen'], { locals: ['response'] });

    async function send(prepared: PreparedRequest, context: StepContext): ReturnType<HttpClient['send']> {
      const failWhen = test && ((response: HttpResponse) => test.render({ ...context.scope, response }));
      const opening = context.connections.get(connection, 'http');
      const client = opening instanceof Promise ? await opening : opening;
      return client.send(Object.assign(encodeRequest(prepared, styles, usualType), { failWhen }), context);
    }

    const request: RequestTraits<PreparedRequest> = {
      effect: isReadMethod(method) ? 'read' : 'write',
      summary: `${method} ${path.replace(/\{\{.*?\}\}/gs, '…') || '/'} on ${connection}`,
      describe: (prepared) => `${method} ${targetOf(prepared, styles) || '/'} on ${connection}`,
      isIdempotent: ({ idempotencyKey }) => idempotencyKey !== undefined,
    };

    if (!config.paginate) {
      return action<PreparedRequest>({
        prepare: (scope, { signal }) => prepare(scope, signal),
        run: async (prepared, context) => (await send(prepared, context)).response,
        request,
      });
    }
    const pages = compilePages(config.paginate, compiler);
    return action<PagedRequest>({
      prepare: async (scope, { signal }) => ({
        ...(await prepare(scope, signal)),
        maxItems: await pages.maxItems(scope),
      }),
      run: (first, context) => pages.gather(first, (page) => send(page, context), context),
      request,
    });
  },
});
