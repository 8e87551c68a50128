// Compiling a program, and finding out what it reads.

/**
 * @typedef {object} Program
 * @property {WebGLProgram} program
 * @property {Map<string, number>} attributes their locations
 * @property {Map<string, (values: number[]) => void>} uniforms their setters
 * @property {string[]} samplers by texture unit
 */

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string[]} sources of the vertex and the fragment shader
 * @param {string[]} defines
 * @param {string[]} blocks the names of the uniform blocks, by binding
 * @returns {Program}
 */
export function linkProgram(gl, sources, defines, blocks) {
  const program = gl.createProgram();
  const header = ["", ...defines.map((name) => `#define ${name}`), ""].join("\n");
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].flatMap((type, index) => {
    const shader = gl.createShader(type);
    if (!shader) return []; // the context is lost
    gl.shaderSource(shader, sources[index].replace("\n", header));
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return [shader];
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
    throw new Error(`this browser cannot compile a shader: ${logs.join(" ")}`);
  }
  gl.useProgram(program);
  for (const [binding, name] of blocks.entries()) {
    const index = gl.getUniformBlockIndex(program, name);
    if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, index, binding);
  }
  return { program, attributes: attributesOf(gl, program), ...uniformsOf(gl, program) };
}

/** @type {(gl: WebGL2RenderingContext, program: WebGLProgram) => Map<string, number>} */
function attributesOf(gl, program) {
  const attributes = new Map();
  for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_ATTRIBUTES); index++) {
    const name = gl.getActiveAttrib(program, index)?.name;
    if (name?.startsWith("in_")) attributes.set(name, gl.getAttribLocation(program, name));
  }
  return attributes;
}

/** @type {(gl: WebGL2RenderingContext, program: WebGLProgram) => Pick<Program, "uniforms" | "samplers">} */
function uniformsOf(gl, program) {
  /** @type {Record<number, (location: WebGLUniformLocation, values: number[]) => void>} */
  const setters = {
    [gl.BOOL]: (location, values) => gl.uniform1iv(location, values),
    [gl.INT]: (location, values) => gl.uniform1iv(location, values),
    [gl.FLOAT]: (location, values) => gl.uniform1fv(location, values),
    [gl.FLOAT_VEC2]: (location, values) => gl.uniform2fv(location, values),
    [gl.FLOAT_VEC3]: (location, values) => gl.uniform3fv(location, values),
    [gl.FLOAT_VEC4]: (location, values) => gl.uniform4fv(location, values),
    [gl.FLOAT_MAT4]: (location, values) => gl.uniformMatrix4fv(location, false, values),
  };
  /** @type {Program["uniforms"]} */
  const uniforms = new Map();
  const samplers = [];
  for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index++) {
    const uniform = gl.getActiveUniform(program, index);
    const location = uniform && gl.getUniformLocation(program, uniform.name);
    if (!location) continue; // it is in a block
    const setter = setters[uniform.type];
    if (setter) uniforms.set(uniform.name.replace("[0]", ""), (values) => setter(location, values));
    else gl.uniform1i(location, samplers.push(uniform.name) - 1);
  }
  return { uniforms, samplers };
}
