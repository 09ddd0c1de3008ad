// A server with five known problems. With the argument "http" or "sse" it listens there.
import { inputs, serve, text, tool } from './kit.mjs';

const manual = Array.from({ length: 400 }, (_, index) => `Rule ${index} of the station's handbook applies here.`).join(
  ' ',
);

serve({
  transport: process.argv[2],
  pageSize: 5,
  tools: [
    tool('get_plain', { description: 'Gives the weather in a city.' }),
    tool('get_long_description', { description: `Gives the handbook of a city. ${manual}` }),
    tool('get_root_choice', {
      description: 'Gives a station, by its id or by its name.',
      inputSchema: {
        ...inputs({ id: 'number', name: 'string' }),
        required: [],
        oneOf: [{ required: ['id'] }, { required: ['name'] }],
      },
      run: () => text('It is the harbour station.'),
    }),
    tool('get_structured_only', {
      description: 'Gives the pressure in a city, as data.',
      run: () => ({ content: [], structuredContent: { pressure: 'steady at 1013 hPa' } }),
    }),
    tool('get_over_long_name_'.padEnd(128, 'x'), { description: 'Gives the wind in a city.' }),
    tool('get_page_two', { description: 'Gives the tide in a city.' }),
  ],
});
