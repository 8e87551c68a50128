// Unpacking what `payload.py` packed.

/** @type {Record<string, {new (buffer: ArrayBuffer): ArrayBufferView, BYTES_PER_ELEMENT: number}>} */
const ARRAYS = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  float16: Uint16Array, // its bits, as WebGL takes them
  int32: Int32Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};

/**
 * @param {string} text in base64
 * @returns {Promise<any>}
 */
export async function unpack(text) {
  const characters = atob(text);
  const compressed = new Uint8Array(characters.length);
  for (let index = 0; index < characters.length; index++) compressed[index] = characters.charCodeAt(index);
  const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const buffer = await new Response(stream).arrayBuffer();
  const headerLength = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, headerLength));
  const arrays = new Uint8Array(buffer, 4 + headerLength);
  return JSON.parse(header, (_, value) => (value?.$array ? unshuffled(arrays, value) : value));
}

/**
 * @param {Uint8Array} arrays
 * @param {{$array: string, offset: number, length: number}} reference
 */
function unshuffled(arrays, { $array, offset, length }) {
  const type = ARRAYS[$array];
  const size = type.BYTES_PER_ELEMENT;
  const bytes = new Uint8Array(length * size);
  for (let byte = 0; byte < size; byte++) {
    const plane = offset + byte * length;
    for (let index = 0; index < length; index++) bytes[index * size + byte] = arrays[plane + index];
  }
  return new type(bytes.buffer);
}
