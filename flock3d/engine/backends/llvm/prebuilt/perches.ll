; Generated from kernels/perches.py by `python -m kernels`. Do not edit.
declare double @llvm.sqrt.f64(double)
define internal fastcc void @routine.0(ptr noalias %0, ptr %1, i64 %2, double %3, double %4, double %5, double %6, double %7, double %8) unnamed_addr nounwind {
  %10 = alloca double, align 8
  %11 = alloca [2 x i64], align 8
  %12 = alloca double, align 8
  %13 = fsub double %6, %3
  %14 = fsub double %7, %4
  %15 = fsub double %8, %5
  %16 = fmul double %13, %13
  %17 = fmul double %14, %14
  %18 = fadd double %16, %17
  %19 = fmul double %15, %15
  %20 = fadd double %18, %19
  %21 = tail call double @llvm.sqrt.f64(double %20)
  %22 = icmp slt i64 %2, 1
  br i1 %22, label %107, label %212
23:
  %24 = getelementptr inbounds nuw i8, ptr %220, i64 80
  %25 = load i64, ptr %24, align 1
  %26 = icmp eq i64 %25, 0
  br i1 %26, label %109, label %27
27:
  %28 = getelementptr inbounds nuw i8, ptr %220, i64 64
  %29 = load i64, ptr %28, align 1
  %30 = inttoptr i64 %29 to ptr
  %31 = getelementptr inbounds nuw i8, ptr %220, i64 72
  %32 = load i64, ptr %31, align 1
  %33 = inttoptr i64 %32 to ptr
  %34 = getelementptr inbounds nuw i8, ptr %220, i64 88
  %35 = load i64, ptr %34, align 1
  %36 = getelementptr inbounds nuw i8, ptr %220, i64 96
  %37 = load double, ptr %36, align 8
  %38 = getelementptr i8, ptr %220, i64 104
  %39 = load double, ptr %38, align 8
  %40 = getelementptr i8, ptr %220, i64 112
  %41 = load double, ptr %40, align 8
  %42 = fsub double %3, %37
  %43 = fsub double %4, %39
  %44 = fsub double %5, %41
  %45 = getelementptr inbounds nuw i8, ptr %220, i64 192
  %46 = load double, ptr %45, align 8
  %47 = fdiv double 1.000000e+00, %46
  %48 = fmul double %42, %47
  %49 = fmul double %43, %47
  %50 = fmul double %44, %47
  %51 = getelementptr inbounds nuw i8, ptr %220, i64 120
  %52 = load double, ptr %51, align 8
  %53 = getelementptr i8, ptr %220, i64 128
  %54 = load double, ptr %53, align 8
  %55 = getelementptr i8, ptr %220, i64 136
  %56 = load double, ptr %55, align 8
  %57 = fmul double %52, %48
  %58 = fmul double %49, %54
  %59 = fadd double %57, %58
  %60 = fmul double %50, %56
  %61 = fadd double %59, %60
  %62 = getelementptr inbounds nuw i8, ptr %220, i64 144
  %63 = load double, ptr %62, align 8
  %64 = getelementptr i8, ptr %220, i64 152
  %65 = load double, ptr %64, align 8
  %66 = getelementptr i8, ptr %220, i64 160
  %67 = load double, ptr %66, align 8
  %68 = fmul double %48, %63
  %69 = fmul double %49, %65
  %70 = fadd double %68, %69
  %71 = fmul double %50, %67
  %72 = fadd double %70, %71
  %73 = getelementptr inbounds nuw i8, ptr %220, i64 168
  %74 = load double, ptr %73, align 8
  %75 = getelementptr i8, ptr %220, i64 176
  %76 = load double, ptr %75, align 8
  %77 = getelementptr i8, ptr %220, i64 184
  %78 = load double, ptr %77, align 8
  %79 = fmul double %48, %74
  %80 = fmul double %49, %76
  %81 = fadd double %79, %80
  %82 = fmul double %50, %78
  %83 = fadd double %81, %82
  %84 = fsub double %6, %37
  %85 = fmul double %84, %47
  %86 = fmul double %85, %74
  %87 = fsub double %7, %39
  %88 = fmul double %87, %47
  %89 = fmul double %88, %76
  %90 = fadd double %86, %89
  %91 = fsub double %8, %41
  %92 = fmul double %91, %47
  %93 = fmul double %92, %78
  %94 = fadd double %90, %93
  %95 = fmul double %85, %63
  %96 = fmul double %88, %65
  %97 = fadd double %95, %96
  %98 = fmul double %92, %67
  %99 = fadd double %97, %98
  %100 = fmul double %52, %85
  %101 = fmul double %88, %54
  %102 = fadd double %100, %101
  %103 = fmul double %92, %56
  %104 = fadd double %102, %103
  call void @llvm.memset.p0.i64(ptr align 8 %11, i8 0, i64 16, i1 false)
  call fastcc void @routine.2(ptr %11, ptr %30, ptr %33, i64 %25, i64 %35, double %61, double %72, double %83, double %104, double %99, double %94)
  %105 = load i64, ptr %11, align 8
  %106 = icmp eq i64 %105, 0
  br i1 %106, label %109, label %107
107:
  %108 = phi i8 [ 0, %9 ], [ 1, %260 ], [ 0, %208 ], [ 1, %27 ]
  store i8 %108, ptr %0, align 1
  ret void
109:
  %110 = getelementptr inbounds nuw i8, ptr %220, i64 56
  %111 = load i64, ptr %110, align 1
  %112 = icmp slt i64 %111, 1
  br i1 %112, label %208, label %113
113:
  %114 = getelementptr inbounds nuw i8, ptr %220, i64 48
  %115 = load i64, ptr %114, align 1
  br label %249
116:
  %117 = load double, ptr %254, align 8
  %118 = getelementptr i8, ptr %254, i64 8
  %119 = load double, ptr %118, align 8
  %120 = getelementptr i8, ptr %254, i64 16
  %121 = load double, ptr %120, align 8
  %122 = fsub double %117, %3
  %123 = fsub double %119, %4
  %124 = fsub double %121, %5
  %125 = getelementptr inbounds nuw i8, ptr %254, i64 24
  %126 = load double, ptr %125, align 8
  %127 = getelementptr i8, ptr %254, i64 32
  %128 = load double, ptr %127, align 8
  %129 = getelementptr i8, ptr %254, i64 40
  %130 = load double, ptr %129, align 8
  %131 = fmul double %13, %126
  %132 = fmul double %14, %128
  %133 = fadd double %131, %132
  %134 = fmul double %15, %130
  %135 = fadd double %133, %134
  %136 = fneg double %135
  %137 = fmul double %126, %126
  %138 = fmul double %128, %128
  %139 = fadd double %137, %138
  %140 = fmul double %130, %130
  %141 = fadd double %139, %140
  %142 = fadd double %141, 1.000000e-300
  %143 = fdiv double %136, %142
  %144 = fmul double %126, %143
  %145 = fadd double %13, %144
  %146 = fmul double %128, %143
  %147 = fadd double %14, %146
  %148 = fmul double %130, %143
  %149 = fadd double %15, %148
  %150 = fadd double %122, %126
  %151 = fadd double %123, %128
  %152 = fadd double %124, %130
  %153 = fmul double %122, %145
  %154 = fmul double %123, %147
  %155 = fadd double %153, %154
  %156 = fmul double %124, %149
  %157 = fadd double %156, %155
  %158 = fmul double %145, %145
  %159 = fmul double %147, %147
  %160 = fadd double %158, %159
  %161 = fmul double %149, %149
  %162 = fadd double %161, %160
  %163 = fadd double %162, 1.000000e-300
  %164 = fdiv double %157, %163
  %165 = fcmp olt double %164, 0.000000e+00
  %166 = select i1 %165, double 0.000000e+00, double %164
  %167 = fcmp ogt double %166, 1.000000e+00
  %168 = select i1 %167, double 1.000000e+00, double %166
  %169 = fmul double %13, %122
  %170 = fmul double %14, %123
  %171 = fadd double %169, %170
  %172 = fmul double %15, %124
  %173 = fadd double %171, %172
  %174 = fdiv double %173, %214
  %175 = fcmp olt double %174, 0.000000e+00
  %176 = select i1 %175, double 0.000000e+00, double %174
  %177 = fcmp ogt double %176, 1.000000e+00
  %178 = select i1 %177, double 1.000000e+00, double %176
  %179 = fmul double %13, %150
  %180 = fmul double %14, %151
  %181 = fadd double %179, %180
  %182 = fmul double %15, %152
  %183 = fadd double %181, %182
  %184 = fdiv double %183, %214
  %185 = fcmp olt double %184, 0.000000e+00
  %186 = select i1 %185, double 0.000000e+00, double %184
  %187 = fcmp ogt double %186, 1.000000e+00
  %188 = select i1 %187, double 1.000000e+00, double %186
  br label %202
189:
  %190 = phi double [ 1.000000e+00, %207 ], [ %178, %205 ], [ %188, %206 ], [ %168, %202 ]
  %191 = add nuw nsw i64 %204, 1
  %192 = fmul double %13, %190
  %193 = fadd double %3, %192
  %194 = fmul double %14, %190
  %195 = fadd double %4, %194
  %196 = fmul double %15, %190
  %197 = fadd double %5, %196
  call fastcc void @routine.1(ptr %10, ptr %254, double %193, double %195, double %197)
  %198 = load double, ptr %10, align 8
  %199 = fcmp olt double %198, 0.000000e+00
  %200 = or i1 %203, %199
  %201 = icmp eq i64 %191, 4
  br i1 %201, label %260, label %202
202:
  %203 = phi i1 [ false, %116 ], [ %200, %189 ]
  %204 = phi i64 [ 0, %116 ], [ %191, %189 ]
  switch i64 %204, label %259 [
    i64 0, label %189
    i64 2, label %206
    i64 1, label %205
    i64 3, label %207
  ]
205:
  br label %189
206:
  br label %189
207:
  br label %189
208:
  %209 = icmp eq i64 %217, %2
  br i1 %209, label %107, label %215
210:
  %211 = icmp eq i64 %251, %111
  br i1 %211, label %208, label %249
212:
  %213 = fadd double %21, 1.000000e-03
  %214 = fadd double %20, 1.000000e-300
  br label %215
215:
  %216 = phi i64 [ 0, %212 ], [ %217, %208 ]
  %217 = add nuw nsw i64 %216, 1
  %218 = getelementptr i64, ptr %1, i64 %216
  %219 = load i64, ptr %218, align 8
  %220 = inttoptr i64 %219 to ptr
  %221 = load double, ptr %220, align 8
  %222 = getelementptr i8, ptr %220, i64 8
  %223 = load double, ptr %222, align 8
  %224 = getelementptr i8, ptr %220, i64 16
  %225 = load double, ptr %224, align 8
  %226 = fsub double %221, %3
  %227 = fsub double %223, %4
  %228 = fsub double %225, %5
  %229 = getelementptr inbounds nuw i8, ptr %220, i64 24
  %230 = load double, ptr %229, align 8
  %231 = getelementptr i8, ptr %220, i64 32
  %232 = load double, ptr %231, align 8
  %233 = getelementptr i8, ptr %220, i64 40
  %234 = load double, ptr %233, align 8
  %235 = fsub double %3, %230
  %236 = fsub double %4, %232
  %237 = fsub double %5, %234
  %238 = fcmp ogt double %227, %226
  %239 = select i1 %238, double %227, double %226
  %240 = fcmp ogt double %228, %239
  %241 = select i1 %240, double %228, double %239
  %242 = fcmp ogt double %236, %235
  %243 = select i1 %242, double %236, double %235
  %244 = fcmp ogt double %237, %243
  %245 = select i1 %244, double %237, double %243
  %246 = fcmp ogt double %245, %241
  %247 = select i1 %246, double %245, double %241
  %248 = fcmp ugt double %247, %213
  br i1 %248, label %208, label %23
249:
  %250 = phi i64 [ 0, %113 ], [ %251, %210 ]
  %251 = add nuw nsw i64 %250, 1
  %252 = shl i64 %250, 6
  %253 = add i64 %252, %115
  %254 = inttoptr i64 %253 to ptr
  call fastcc void @routine.1(ptr %12, ptr %254, double %3, double %4, double %5)
  %255 = load double, ptr %12, align 8
  %256 = fcmp oge double %255, 0.000000e+00
  %257 = fcmp olt double %255, %21
  %258 = select i1 %256, i1 %257, i1 false
  br i1 %258, label %116, label %210
259:
  unreachable
260:
  br i1 %200, label %107, label %210
}
define internal fastcc void @routine.1(ptr noalias %0, ptr %1, double %2, double %3, double %4) unnamed_addr nounwind {
  %6 = load double, ptr %1, align 8
  %7 = getelementptr i8, ptr %1, i64 8
  %8 = load double, ptr %7, align 8
  %9 = getelementptr i8, ptr %1, i64 16
  %10 = load double, ptr %9, align 8
  %11 = fsub double %2, %6
  %12 = fsub double %3, %8
  %13 = fsub double %4, %10
  %14 = getelementptr inbounds nuw i8, ptr %1, i64 24
  %15 = load double, ptr %14, align 8
  %16 = getelementptr i8, ptr %1, i64 32
  %17 = load double, ptr %16, align 8
  %18 = getelementptr i8, ptr %1, i64 40
  %19 = load double, ptr %18, align 8
  %20 = fmul double %11, %15
  %21 = fmul double %12, %17
  %22 = fadd double %20, %21
  %23 = fmul double %13, %19
  %24 = fadd double %22, %23
  %25 = fmul double %15, %15
  %26 = fmul double %17, %17
  %27 = fadd double %25, %26
  %28 = fmul double %19, %19
  %29 = fadd double %27, %28
  %30 = fadd double %29, 1.000000e-300
  %31 = fdiv double %24, %30
  %32 = fcmp olt double %31, 0.000000e+00
  %33 = select i1 %32, double 0.000000e+00, double %31
  %34 = fcmp ogt double %33, 1.000000e+00
  %35 = select i1 %34, double 1.000000e+00, double %33
  %36 = getelementptr inbounds nuw i8, ptr %1, i64 48
  %37 = load double, ptr %36, align 8
  %38 = getelementptr inbounds nuw i8, ptr %1, i64 56
  %39 = load double, ptr %38, align 8
  %40 = fmul double %19, %35
  %41 = fsub double %13, %40
  %42 = fmul double %17, %35
  %43 = fsub double %12, %42
  %44 = fmul double %15, %35
  %45 = fsub double %11, %44
  %46 = fmul double %45, %45
  %47 = fmul double %43, %43
  %48 = fadd double %46, %47
  %49 = fmul double %41, %41
  %50 = fadd double %49, %48
  %51 = tail call double @llvm.sqrt.f64(double %50)
  %52 = fsub double %39, %37
  %53 = fmul double %52, %35
  %54 = fadd double %37, %53
  %55 = fsub double %51, %54
  store double %55, ptr %0, align 8
  ret void
}
define internal fastcc void @routine.2(ptr noalias %0, ptr %1, ptr %2, i64 %3, i64 %4, double %5, double %6, double %7, double %8, double %9, double %10) unnamed_addr nounwind {
  %12 = alloca [64 x i64], align 8
  %13 = fsub double %8, %5
  %14 = fsub double %9, %6
  %15 = fsub double %10, %7
  store i64 1, ptr %12, align 8
  %16 = tail call i64 @llvm.smax.i64(i64 %4, i64 0)
  %17 = icmp slt i64 %4, 1
  %18 = fcmp une double %13, 0.000000e+00
  %19 = fdiv double 1.000000e+00, %13
  %20 = select i1 %18, double %19, double 0x6974E718D7D7625A
  %21 = fcmp une double %14, 0.000000e+00
  %22 = fdiv double 1.000000e+00, %14
  %23 = select i1 %21, double %22, double 0x6974E718D7D7625A
  %24 = fcmp une double %15, 0.000000e+00
  %25 = fdiv double 1.000000e+00, %15
  %26 = select i1 %24, double %25, double 0x6974E718D7D7625A
  br label %27
27:
  %28 = phi i64 [ 0, %11 ], [ %86, %85 ]
  %29 = phi i64 [ 0, %11 ], [ %87, %85 ]
  %30 = phi i64 [ 1, %11 ], [ %33, %85 ]
  br label %31
31:
  %32 = phi i64 [ %94, %93 ], [ %30, %27 ]
  %33 = add nsw i64 %32, -1
  %34 = getelementptr i64, ptr %12, i64 %33
  %35 = load i64, ptr %34, align 8
  %36 = mul i64 %35, 24
  %37 = getelementptr i8, ptr %2, i64 %36
  %38 = getelementptr i8, ptr %37, i64 12
  %39 = getelementptr i8, ptr %37, i64 4
  %40 = getelementptr i8, ptr %37, i64 16
  %41 = getelementptr i8, ptr %37, i64 8
  %42 = getelementptr i8, ptr %37, i64 20
  br label %43
43:
  %44 = phi double [ 1.000000e+00, %31 ], [ %70, %48 ]
  %45 = phi double [ 0.000000e+00, %31 ], [ %66, %48 ]
  %46 = phi i64 [ 0, %31 ], [ %47, %48 ]
  %47 = add nuw nsw i64 %46, 1
  switch i64 %46, label %96 [
    i64 0, label %48
    i64 2, label %73
    i64 1, label %72
  ]
48:
  %49 = phi ptr [ %39, %72 ], [ %41, %73 ], [ %37, %43 ]
  %50 = phi double [ %6, %72 ], [ %7, %73 ], [ %5, %43 ]
  %51 = phi double [ %23, %72 ], [ %26, %73 ], [ %20, %43 ]
  %52 = phi ptr [ %40, %72 ], [ %42, %73 ], [ %38, %43 ]
  %53 = load float, ptr %49, align 4
  %54 = fpext float %53 to double
  %55 = fsub double %54, %50
  %56 = fadd double %55, -1.000000e-09
  %57 = fmul double %51, %56
  %58 = load float, ptr %52, align 4
  %59 = fpext float %58 to double
  %60 = fsub double %59, %50
  %61 = fadd double %60, 1.000000e-09
  %62 = fmul double %51, %61
  %63 = fcmp olt double %62, %57
  %64 = select i1 %63, double %62, double %57
  %65 = fcmp ogt double %64, %45
  %66 = select i1 %65, double %64, double %45
  %67 = fcmp ogt double %62, %57
  %68 = select i1 %67, double %62, double %57
  %69 = fcmp olt double %68, %44
  %70 = select i1 %69, double %68, double %44
  %71 = icmp eq i64 %47, 3
  br i1 %71, label %97, label %43
72:
  br label %48
73:
  br label %48
74:
  %75 = icmp slt i64 %35, %3
  br i1 %75, label %76, label %81
76:
  %77 = shl nsw i64 %35, 1
  store i64 %77, ptr %34, align 8
  %78 = or disjoint i64 %77, 1
  %79 = getelementptr i64, ptr %12, i64 %32
  store i64 %78, ptr %79, align 8
  %80 = add nsw i64 %32, 1
  br label %93
81:
  br i1 %17, label %85, label %82
82:
  %83 = sub nsw i64 %35, %3
  %84 = mul nsw i64 %83, %4
  br label %99
85:
  %86 = phi i64 [ %28, %81 ], [ %233, %229 ]
  %87 = phi i64 [ %29, %81 ], [ %234, %229 ]
  %88 = icmp eq i64 %33, 0
  br i1 %88, label %89, label %27
89:
  %90 = phi i64 [ %28, %93 ], [ %86, %85 ]
  %91 = phi i64 [ %29, %93 ], [ %87, %85 ]
  store i64 %90, ptr %0, align 8
  %92 = getelementptr inbounds nuw i8, ptr %0, i64 8
  store i64 %91, ptr %92, align 8
  ret void
93:
  %94 = phi i64 [ %80, %76 ], [ %33, %97 ]
  %95 = icmp eq i64 %94, 0
  br i1 %95, label %89, label %31
96:
  unreachable
97:
  %98 = fcmp ugt double %66, %70
  br i1 %98, label %93, label %74
99:
  %100 = phi i64 [ %234, %229 ], [ %29, %82 ]
  %101 = phi i64 [ %233, %229 ], [ %28, %82 ]
  %102 = phi i64 [ %104, %229 ], [ %16, %82 ]
  %103 = phi i64 [ %105, %229 ], [ %84, %82 ]
  %104 = add nsw i64 %102, -1
  %105 = add i64 %103, 1
  %106 = mul i64 %103, 36
  %107 = getelementptr i8, ptr %1, i64 %106
  %108 = load float, ptr %107, align 4
  %109 = fpext float %108 to double
  %110 = getelementptr i8, ptr %107, i64 4
  %111 = load float, ptr %110, align 4
  %112 = fpext float %111 to double
  %113 = getelementptr i8, ptr %107, i64 8
  %114 = load float, ptr %113, align 4
  %115 = fpext float %114 to double
  %116 = fsub double %5, %109
  %117 = fsub double %6, %112
  %118 = fsub double %7, %115
  %119 = getelementptr i8, ptr %107, i64 12
  %120 = load float, ptr %119, align 4
  %121 = fpext float %120 to double
  %122 = getelementptr i8, ptr %107, i64 16
  %123 = load float, ptr %122, align 4
  %124 = fpext float %123 to double
  %125 = getelementptr i8, ptr %107, i64 20
  %126 = load float, ptr %125, align 4
  %127 = fpext float %126 to double
  %128 = fsub double %5, %121
  %129 = fsub double %6, %124
  %130 = fsub double %7, %127
  %131 = getelementptr i8, ptr %107, i64 24
  %132 = load float, ptr %131, align 4
  %133 = fpext float %132 to double
  %134 = getelementptr i8, ptr %107, i64 28
  %135 = load float, ptr %134, align 4
  %136 = fpext float %135 to double
  %137 = getelementptr i8, ptr %107, i64 32
  %138 = load float, ptr %137, align 4
  %139 = fpext float %138 to double
  %140 = fsub double %5, %133
  %141 = fsub double %6, %136
  %142 = fsub double %7, %139
  %143 = fsub double %116, %128
  %144 = fsub double %117, %129
  %145 = fsub double %118, %130
  %146 = fsub double %116, %140
  %147 = fsub double %117, %141
  %148 = fsub double %118, %142
  %149 = fmul double %144, %148
  %150 = fmul double %145, %147
  %151 = fsub double %149, %150
  %152 = fmul double %145, %146
  %153 = fmul double %143, %148
  %154 = fsub double %152, %153
  %155 = fmul double %143, %147
  %156 = fmul double %144, %146
  %157 = fsub double %155, %156
  %158 = fmul double %13, %151
  %159 = fmul double %14, %154
  %160 = fadd double %158, %159
  %161 = fmul double %15, %157
  %162 = fadd double %161, %160
  %163 = fcmp oeq double %162, 0.000000e+00
  br i1 %163, label %229, label %164
164:
  %165 = fmul double %116, %151
  %166 = fmul double %117, %154
  %167 = fadd double %165, %166
  %168 = fmul double %118, %157
  %169 = fadd double %168, %167
  %170 = fneg double %169
  %171 = fdiv double %170, %162
  %172 = fcmp ult double %171, 0.000000e+00
  %173 = fcmp ugt double %171, 1.000000e+00
  %174 = or i1 %172, %173
  br i1 %174, label %229, label %175
175:
  %176 = fmul double %117, %130
  %177 = fmul double %118, %129
  %178 = fsub double %176, %177
  %179 = fmul double %118, %128
  %180 = fmul double %116, %130
  %181 = fsub double %179, %180
  %182 = fmul double %116, %129
  %183 = fmul double %117, %128
  %184 = fsub double %182, %183
  %185 = fmul double %13, %178
  %186 = fmul double %14, %181
  %187 = fadd double %185, %186
  %188 = fmul double %15, %184
  %189 = fadd double %188, %187
  %190 = fdiv double %189, %162
  %191 = fmul double %129, %142
  %192 = fmul double %130, %141
  %193 = fsub double %191, %192
  %194 = fmul double %130, %140
  %195 = fmul double %128, %142
  %196 = fsub double %194, %195
  %197 = fmul double %128, %141
  %198 = fmul double %129, %140
  %199 = fsub double %197, %198
  %200 = fmul double %13, %193
  %201 = fmul double %14, %196
  %202 = fadd double %200, %201
  %203 = fmul double %15, %199
  %204 = fadd double %203, %202
  %205 = fdiv double %204, %162
  %206 = fmul double %118, %141
  %207 = fmul double %117, %142
  %208 = fsub double %206, %207
  %209 = fmul double %116, %142
  %210 = fmul double %118, %140
  %211 = fsub double %209, %210
  %212 = fmul double %117, %140
  %213 = fmul double %116, %141
  %214 = fsub double %212, %213
  %215 = fmul double %13, %208
  %216 = fmul double %14, %211
  %217 = fadd double %215, %216
  %218 = fmul double %15, %214
  %219 = fadd double %218, %217
  %220 = fdiv double %219, %162
  %221 = fcmp olt double %205, %190
  %222 = select i1 %221, double %205, double %190
  %223 = fcmp olt double %220, %222
  %224 = select i1 %223, double %220, double %222
  %225 = fcmp olt double %224, -1.000000e-09
  br i1 %225, label %229, label %226
226:
  %227 = fcmp ogt double %162, 0.000000e+00
  %228 = select i1 %227, i64 1, i64 -1
  br label %229
229:
  %230 = phi i64 [ %228, %226 ], [ 0, %99 ], [ 0, %164 ], [ 0, %175 ]
  %231 = icmp ne i64 %230, 0
  %232 = zext i1 %231 to i64
  %233 = add nsw i64 %101, %232
  %234 = add nsw i64 %230, %100
  %235 = icmp sgt i64 %102, 1
  br i1 %235, label %99, label %85
}
define i64 @assign_perches(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = alloca i8, align 1
  %5 = inttoptr i64 %0 to ptr
  %6 = load i64, ptr %5, align 8
  %7 = add i64 %0, 8
  %8 = inttoptr i64 %7 to ptr
  %9 = load i64, ptr %8, align 8
  %10 = add i64 %0, 16
  %11 = inttoptr i64 %10 to ptr
  %12 = load i64, ptr %11, align 8
  %13 = add i64 %0, 24
  %14 = inttoptr i64 %13 to ptr
  %15 = load i64, ptr %14, align 8
  %16 = add i64 %0, 32
  %17 = inttoptr i64 %16 to ptr
  %18 = load i64, ptr %17, align 8
  %19 = add i64 %0, 40
  %20 = inttoptr i64 %19 to ptr
  %21 = load i64, ptr %20, align 8
  %22 = add i64 %0, 48
  %23 = inttoptr i64 %22 to ptr
  %24 = load i64, ptr %23, align 8
  %25 = add i64 %0, 56
  %26 = inttoptr i64 %25 to ptr
  %27 = load i64, ptr %26, align 8
  %28 = add i64 %0, 64
  %29 = inttoptr i64 %28 to ptr
  %30 = load i64, ptr %29, align 8
  %31 = add i64 %0, 72
  %32 = inttoptr i64 %31 to ptr
  %33 = load i64, ptr %32, align 8
  %34 = add i64 %0, 80
  %35 = inttoptr i64 %34 to ptr
  %36 = load i64, ptr %35, align 8
  %37 = add i64 %0, 88
  %38 = inttoptr i64 %37 to ptr
  %39 = load i64, ptr %38, align 8
  %40 = add i64 %0, 96
  %41 = inttoptr i64 %40 to ptr
  %42 = load i64, ptr %41, align 8
  %43 = add i64 %0, 104
  %44 = inttoptr i64 %43 to ptr
  %45 = load i64, ptr %44, align 8
  %46 = add i64 %0, 112
  %47 = inttoptr i64 %46 to ptr
  %48 = load i64, ptr %47, align 8
  %49 = add i64 %0, 120
  %50 = inttoptr i64 %49 to ptr
  %51 = load i64, ptr %50, align 8
  %52 = inttoptr i64 %6 to ptr
  %53 = inttoptr i64 %9 to ptr
  %54 = inttoptr i64 %21 to ptr
  %55 = inttoptr i64 %30 to ptr
  %56 = inttoptr i64 %33 to ptr
  %57 = inttoptr i64 %36 to ptr
  %58 = inttoptr i64 %39 to ptr
  %59 = inttoptr i64 %42 to ptr
  %60 = inttoptr i64 %45 to ptr
  store i8 0, ptr %4, align 1
  %61 = getelementptr inbounds nuw i8, ptr %52, i64 48
  %62 = load i64, ptr %61, align 1
  %63 = inttoptr i64 %62 to ptr
  %64 = load i64, ptr %52, align 1
  %65 = icmp slt i64 %64, 1
  br i1 %65, label %68, label %66
66:
  %67 = shl nuw i64 %64, 2
  tail call void @llvm.memset.p0.i64(ptr align 4 %63, i8 0, i64 %67, i1 false)
  br label %68
68:
  %69 = icmp slt i64 %51, 1
  br i1 %69, label %334, label %79
70:
  %71 = getelementptr i32, ptr %58, i64 %80
  %72 = load i32, ptr %71, align 4
  %73 = icmp sgt i32 %72, -1
  br i1 %73, label %74, label %77
74:
  %75 = zext nneg i32 %72 to i64
  %76 = getelementptr i32, ptr %63, i64 %75
  store i32 1, ptr %76, align 4
  br label %77
77:
  %78 = icmp eq i64 %51, %81
  br i1 %78, label %334, label %79
79:
  %80 = phi i64 [ %81, %77 ], [ 0, %68 ]
  %81 = add nuw nsw i64 %80, 1
  %82 = getelementptr i32, ptr %57, i64 %80
  %83 = load i32, ptr %82, align 4
  %84 = icmp eq i32 %83, 0
  br i1 %84, label %77, label %70
85:
  %86 = load double, ptr %53, align 1
  %87 = sitofp i64 %27 to double
  %88 = fmul double %86, %87
  %89 = sub i64 %15, %12
  %90 = tail call i64 @llvm.smax.i64(i64 %89, i64 0)
  %91 = icmp slt i64 %89, 1
  br i1 %91, label %97, label %92
92:
  %93 = shl i64 %48, 3
  %94 = fptrunc double %88 to float
  br label %453
95:
  %96 = uitofp nneg i64 %494 to double
  br label %97
97:
  %98 = phi double [ 0.000000e+00, %85 ], [ %96, %95 ]
  %99 = load i64, ptr %52, align 1
  %100 = icmp slt i64 %99, 1
  br i1 %100, label %103, label %101
101:
  %102 = getelementptr inbounds nuw i8, ptr %52, i64 72
  br label %496
103:
  br i1 %91, label %292, label %104
104:
  %105 = shl i64 %48, 3
  %106 = fptrunc double %88 to float
  %107 = trunc i64 %18 to i32
  %108 = add nsw i64 %27, 923092219
  %109 = lshr i64 %108, 16
  %110 = and i64 %109, 65535
  %111 = xor i64 %110, %108
  %112 = mul i64 %111, 2146121005
  %113 = lshr i64 %112, 15
  %114 = and i64 %113, 131071
  %115 = xor i64 %114, %112
  %116 = mul i64 %115, 2221713035
  %117 = and i64 %116, 4294967295
  %118 = tail call i64 @llvm.smax.i64(i64 %382, i64 0)
  %119 = icmp eq i64 %118, 0
  %120 = add nsw i64 %27, 717911619
  %121 = lshr i64 %120, 16
  %122 = and i64 %121, 65535
  %123 = xor i64 %122, %120
  %124 = mul i64 %123, 2146121005
  %125 = lshr i64 %124, 15
  %126 = and i64 %125, 131071
  %127 = xor i64 %126, %124
  %128 = mul i64 %127, 2221713035
  %129 = and i64 %128, 4294967295
  %130 = getelementptr inbounds nuw i8, ptr %52, i64 72
  br label %504
131:
  %132 = fsub double %511, %381
  %133 = fsub double %514, %380
  %134 = fsub double %517, %379
  %135 = fcmp olt double %133, %132
  %136 = select i1 %135, double %133, double %132
  %137 = fcmp olt double %134, %136
  %138 = select i1 %137, double %134, double %136
  %139 = fsub double %378, %511
  %140 = fsub double %377, %514
  %141 = fsub double %376, %517
  %142 = fcmp olt double %140, %139
  %143 = select i1 %142, double %140, double %139
  %144 = fcmp olt double %141, %143
  %145 = select i1 %144, double %141, double %143
  %146 = fcmp olt double %145, %138
  %147 = select i1 %146, double %145, double %138
  %148 = fcmp ult double %147, 0.000000e+00
  br i1 %148, label %330, label %149
149:
  %150 = getelementptr i32, ptr %55, i64 %506
  %151 = load i32, ptr %150, align 4
  %152 = add i32 %151, %107
  %153 = zext i32 %152 to i64
  %154 = lshr i64 %153, 16
  %155 = xor i64 %154, %153
  %156 = mul nuw nsw i64 %155, 2146121005
  %157 = lshr i64 %156, 15
  %158 = and i64 %157, 131071
  %159 = xor i64 %158, %156
  %160 = mul i64 %159, 2221713035
  %161 = and i64 %160, 4294967295
  %162 = xor i64 %161, %117
  %163 = lshr i64 %162, 16
  %164 = xor i64 %117, %163
  %165 = xor i64 %164, %161
  %166 = lshr i64 %165, 16
  %167 = xor i64 %166, %165
  %168 = mul nuw nsw i64 %167, 2146121005
  %169 = lshr i64 %168, 15
  %170 = and i64 %169, 131071
  %171 = xor i64 %170, %168
  %172 = mul i64 %171, 2221713035
  %173 = and i64 %172, 4294967295
  %174 = lshr i64 %173, 24
  %175 = lshr i64 %173, 8
  %176 = xor i64 %174, %175
  %177 = uitofp nneg i64 %176 to double
  %178 = fmul double %177, 0x3E70000000000000
  %179 = fmul double %98, %178
  %180 = fcmp ult double %179, 2.560000e+02
  br i1 %180, label %181, label %330
181:
  br i1 %119, label %527, label %182
182:
  %183 = load i64, ptr %349, align 1
  %184 = load i64, ptr %350, align 1
  br label %185
185:
  %186 = phi double [ 0x7FF0000000000000, %182 ], [ %244, %185 ]
  %187 = phi i64 [ 0, %182 ], [ %243, %185 ]
  %188 = phi i64 [ 0, %182 ], [ %189, %185 ]
  %189 = add nuw nsw i64 %188, 1
  %190 = mul i64 %188, 24
  %191 = add i64 %190, %184
  %192 = inttoptr i64 %191 to ptr
  %193 = load i64, ptr %192, align 1
  %194 = shl i64 %193, 6
  %195 = add i64 %194, %183
  %196 = inttoptr i64 %195 to ptr
  %197 = load double, ptr %196, align 8
  %198 = getelementptr i8, ptr %196, i64 8
  %199 = load double, ptr %198, align 8
  %200 = getelementptr i8, ptr %196, i64 16
  %201 = load double, ptr %200, align 8
  %202 = fsub double %511, %197
  %203 = fsub double %514, %199
  %204 = fsub double %517, %201
  %205 = getelementptr inbounds nuw i8, ptr %196, i64 24
  %206 = load double, ptr %205, align 8
  %207 = getelementptr i8, ptr %196, i64 32
  %208 = load double, ptr %207, align 8
  %209 = getelementptr i8, ptr %196, i64 40
  %210 = load double, ptr %209, align 8
  %211 = fsub double %206, %197
  %212 = fsub double %208, %199
  %213 = fsub double %210, %201
  %214 = fmul double %202, %211
  %215 = fmul double %203, %212
  %216 = fadd double %214, %215
  %217 = fmul double %204, %213
  %218 = fadd double %216, %217
  %219 = fmul double %211, %211
  %220 = fmul double %212, %212
  %221 = fadd double %219, %220
  %222 = fmul double %213, %213
  %223 = fadd double %221, %222
  %224 = fadd double %223, 1.000000e-300
  %225 = fdiv double %218, %224
  %226 = fcmp olt double %225, 0.000000e+00
  %227 = select i1 %226, double 0.000000e+00, double %225
  %228 = fcmp ogt double %227, 1.000000e+00
  %229 = fneg double %227
  %230 = select i1 %228, double -1.000000e+00, double %229
  %231 = fmul double %211, %230
  %232 = fadd double %202, %231
  %233 = fmul double %212, %230
  %234 = fadd double %203, %233
  %235 = fmul double %213, %230
  %236 = fadd double %204, %235
  %237 = fmul double %232, %232
  %238 = fmul double %234, %234
  %239 = fadd double %237, %238
  %240 = fmul double %236, %236
  %241 = fadd double %240, %239
  %242 = fcmp olt double %241, %186
  %243 = select i1 %242, i64 %188, i64 %187
  %244 = select i1 %242, double %241, double %186
  %245 = icmp eq i64 %382, %189
  br i1 %245, label %525, label %185
246:
  %247 = load i64, ptr %350, align 1
  %248 = add i64 %247, %528
  %249 = inttoptr i64 %248 to ptr
  %250 = xor i64 %161, %129
  %251 = lshr i64 %250, 16
  %252 = xor i64 %129, %251
  %253 = xor i64 %252, %161
  %254 = lshr i64 %253, 16
  %255 = xor i64 %254, %253
  %256 = mul nuw nsw i64 %255, 2146121005
  %257 = lshr i64 %256, 15
  %258 = and i64 %257, 131071
  %259 = xor i64 %258, %256
  %260 = mul i64 %259, 2221713035
  %261 = and i64 %260, 4294967295
  %262 = lshr i64 %261, 24
  %263 = lshr i64 %261, 8
  %264 = xor i64 %262, %263
  %265 = uitofp nneg i64 %264 to double
  %266 = fmul double %265, 0x3E70000000000000
  %267 = getelementptr inbounds nuw i8, ptr %249, i64 16
  %268 = load i64, ptr %267, align 1
  %269 = sitofp i64 %268 to double
  %270 = fmul double %266, %269
  %271 = fptosi double %270 to i64
  %272 = load i64, ptr %130, align 1
  %273 = load i64, ptr %342, align 1
  %274 = inttoptr i64 %273 to ptr
  %275 = getelementptr inbounds nuw i8, ptr %249, i64 8
  %276 = load i64, ptr %275, align 1
  %277 = getelementptr i32, ptr %274, i64 %276
  %278 = getelementptr i32, ptr %277, i64 %271
  %279 = load i32, ptr %278, align 4
  %280 = sext i32 %279 to i64
  %281 = shl nsw i64 %280, 4
  %282 = add i64 %281, %272
  %283 = inttoptr i64 %282 to ptr
  %284 = load i64, ptr %283, align 1
  %285 = icmp eq i64 %284, -1
  br i1 %285, label %290, label %286
286:
  %287 = getelementptr inbounds nuw i8, ptr %283, i64 8
  %288 = load double, ptr %287, align 1
  %289 = fcmp une double %178, %288
  br i1 %289, label %533, label %535
290:
  store i64 %506, ptr %283, align 1
  %291 = getelementptr inbounds nuw i8, ptr %283, i64 8
  store double %178, ptr %291, align 1
  br label %330
292:
  %293 = load i64, ptr %52, align 1
  %294 = icmp slt i64 %293, 1
  br i1 %294, label %569, label %295
295:
  %296 = getelementptr inbounds nuw i8, ptr %52, i64 72
  %297 = shl i64 %48, 3
  %298 = getelementptr inbounds nuw i8, ptr %52, i64 8
  %299 = getelementptr inbounds nuw i8, ptr %52, i64 40
  %300 = getelementptr inbounds nuw i8, ptr %53, i64 16
  %301 = getelementptr inbounds nuw i8, ptr %53, i64 24
  %302 = fadd double %88, 8.000000e+00
  br label %539
303:
  %304 = getelementptr float, ptr %56, i64 %546
  %305 = load float, ptr %304, align 4
  %306 = fpext float %305 to double
  %307 = getelementptr float, ptr %304, i64 %48
  %308 = load float, ptr %307, align 4
  %309 = fpext float %308 to double
  %310 = getelementptr i8, ptr %304, i64 %297
  %311 = load float, ptr %310, align 4
  %312 = fpext float %311 to double
  %313 = load i64, ptr %298, align 1
  %314 = inttoptr i64 %313 to ptr
  %315 = load i64, ptr %52, align 1
  %316 = getelementptr float, ptr %314, i64 %540
  %317 = load float, ptr %316, align 4
  %318 = fpext float %317 to double
  %319 = getelementptr float, ptr %316, i64 %315
  %320 = load float, ptr %319, align 4
  %321 = fpext float %320 to double
  %322 = shl i64 %315, 3
  %323 = getelementptr i8, ptr %316, i64 %322
  %324 = load float, ptr %323, align 4
  %325 = fpext float %324 to double
  %326 = load double, ptr %299, align 1
  %327 = fadd double %326, %321
  store i8 0, ptr %4, align 1
  call fastcc void @routine.0(ptr %4, ptr %54, i64 %24, double %306, double %309, double %312, double %318, double %327, double %325)
  %328 = load i8, ptr %4, align 1
  %329 = icmp eq i8 %328, 0
  br i1 %329, label %548, label %332
330:
  %331 = icmp samesign ugt i64 %505, 1
  br i1 %331, label %504, label %292
332:
  %333 = icmp eq i64 %541, %293
  br i1 %333, label %569, label %539
334:
  %335 = getelementptr inbounds nuw i8, ptr %53, i64 8
  %336 = load double, ptr %335, align 1
  %337 = getelementptr inbounds nuw i8, ptr %52, i64 16
  %338 = load i64, ptr %337, align 1
  %339 = inttoptr i64 %338 to ptr
  %340 = load i64, ptr %61, align 1
  %341 = inttoptr i64 %340 to ptr
  %342 = getelementptr inbounds nuw i8, ptr %52, i64 56
  %343 = load i64, ptr %342, align 1
  %344 = inttoptr i64 %343 to ptr
  %345 = getelementptr inbounds nuw i8, ptr %52, i64 32
  %346 = load i64, ptr %345, align 1
  %347 = icmp slt i64 %346, 1
  br i1 %347, label %569, label %348
348:
  %349 = getelementptr inbounds nuw i8, ptr %52, i64 24
  %350 = getelementptr inbounds nuw i8, ptr %52, i64 64
  br label %384
351:
  %352 = icmp eq i64 %419, %385
  br i1 %352, label %374, label %353
353:
  %354 = load i64, ptr %350, align 1
  %355 = mul i64 %386, 24
  %356 = add i64 %354, %355
  %357 = inttoptr i64 %356 to ptr
  %358 = sub nsw i64 %419, %385
  store i64 %393, ptr %357, align 1
  %359 = getelementptr inbounds nuw i8, ptr %357, i64 8
  store i64 %385, ptr %359, align 1
  %360 = getelementptr inbounds nuw i8, ptr %357, i64 16
  store i64 %358, ptr %360, align 1
  %361 = load double, ptr %398, align 8
  %362 = getelementptr i8, ptr %398, i64 8
  %363 = load double, ptr %362, align 8
  %364 = getelementptr i8, ptr %398, i64 16
  %365 = load double, ptr %364, align 8
  %366 = getelementptr inbounds nuw i8, ptr %398, i64 24
  %367 = load double, ptr %366, align 8
  %368 = getelementptr i8, ptr %398, i64 32
  %369 = load double, ptr %368, align 8
  %370 = getelementptr i8, ptr %398, i64 40
  %371 = load double, ptr %370, align 8
  br label %421
372:
  %373 = add nsw i64 %386, 1
  br label %374
374:
  %375 = phi i64 [ %385, %351 ], [ %419, %372 ], [ %385, %384 ]
  %376 = phi double [ %392, %351 ], [ %450, %372 ], [ %392, %384 ]
  %377 = phi double [ %391, %351 ], [ %447, %372 ], [ %391, %384 ]
  %378 = phi double [ %390, %351 ], [ %444, %372 ], [ %390, %384 ]
  %379 = phi double [ %389, %351 ], [ %441, %372 ], [ %389, %384 ]
  %380 = phi double [ %388, %351 ], [ %438, %372 ], [ %388, %384 ]
  %381 = phi double [ %387, %351 ], [ %435, %372 ], [ %387, %384 ]
  %382 = phi i64 [ %386, %351 ], [ %373, %372 ], [ %386, %384 ]
  %383 = icmp eq i64 %394, %346
  br i1 %383, label %451, label %384
384:
  %385 = phi i64 [ 0, %348 ], [ %375, %374 ]
  %386 = phi i64 [ 0, %348 ], [ %382, %374 ]
  %387 = phi double [ 0x7FF0000000000000, %348 ], [ %381, %374 ]
  %388 = phi double [ 0x7FF0000000000000, %348 ], [ %380, %374 ]
  %389 = phi double [ 0x7FF0000000000000, %348 ], [ %379, %374 ]
  %390 = phi double [ 0xFFF0000000000000, %348 ], [ %378, %374 ]
  %391 = phi double [ 0xFFF0000000000000, %348 ], [ %377, %374 ]
  %392 = phi double [ 0xFFF0000000000000, %348 ], [ %376, %374 ]
  %393 = phi i64 [ 0, %348 ], [ %394, %374 ]
  %394 = add nuw nsw i64 %393, 1
  %395 = load i64, ptr %349, align 1
  %396 = shl i64 %393, 6
  %397 = add i64 %395, %396
  %398 = inttoptr i64 %397 to ptr
  %399 = getelementptr inbounds nuw i8, ptr %398, i64 56
  %400 = load i64, ptr %399, align 1
  %401 = icmp slt i64 %400, 1
  br i1 %401, label %374, label %402
402:
  %403 = getelementptr inbounds nuw i8, ptr %398, i64 48
  %404 = load i64, ptr %403, align 1
  br label %405
405:
  %406 = phi i64 [ %419, %405 ], [ %385, %402 ]
  %407 = phi i64 [ %409, %405 ], [ %400, %402 ]
  %408 = phi i64 [ %410, %405 ], [ %404, %402 ]
  %409 = add nsw i64 %407, -1
  %410 = add i64 %408, 1
  %411 = getelementptr i32, ptr %339, i64 %408
  %412 = load i32, ptr %411, align 4
  %413 = getelementptr i32, ptr %344, i64 %406
  store i32 %412, ptr %413, align 4
  %414 = sext i32 %412 to i64
  %415 = getelementptr i32, ptr %341, i64 %414
  %416 = load i32, ptr %415, align 4
  %417 = icmp eq i32 %416, 0
  %418 = zext i1 %417 to i64
  %419 = add nsw i64 %406, %418
  %420 = icmp samesign ugt i64 %407, 1
  br i1 %420, label %405, label %351
421:
  %422 = phi double [ %387, %353 ], [ %435, %421 ]
  %423 = phi double [ %388, %353 ], [ %438, %421 ]
  %424 = phi double [ %389, %353 ], [ %441, %421 ]
  %425 = phi double [ %390, %353 ], [ %444, %421 ]
  %426 = phi double [ %391, %353 ], [ %447, %421 ]
  %427 = phi double [ %392, %353 ], [ %450, %421 ]
  %428 = phi i1 [ true, %353 ], [ false, %421 ]
  %429 = phi i1 [ false, %353 ], [ true, %421 ]
  %430 = select i1 %429, double %367, double %361
  %431 = select i1 %429, double %369, double %363
  %432 = select i1 %429, double %371, double %365
  %433 = fsub double %430, %336
  %434 = fcmp olt double %433, %422
  %435 = select i1 %434, double %433, double %422
  %436 = fsub double %431, %336
  %437 = fcmp olt double %436, %423
  %438 = select i1 %437, double %436, double %423
  %439 = fsub double %432, %336
  %440 = fcmp olt double %439, %424
  %441 = select i1 %440, double %439, double %424
  %442 = fadd double %336, %430
  %443 = fcmp ogt double %442, %425
  %444 = select i1 %443, double %442, double %425
  %445 = fadd double %336, %431
  %446 = fcmp ogt double %445, %426
  %447 = select i1 %446, double %445, double %426
  %448 = fadd double %336, %432
  %449 = fcmp ogt double %448, %427
  %450 = select i1 %449, double %448, double %427
  br i1 %428, label %421, label %372
451:
  %452 = icmp eq i64 %382, 0
  br i1 %452, label %569, label %85
453:
  %454 = phi i64 [ 0, %92 ], [ %494, %453 ]
  %455 = phi i64 [ %90, %92 ], [ %457, %453 ]
  %456 = phi i64 [ %12, %92 ], [ %458, %453 ]
  %457 = add nsw i64 %455, -1
  %458 = add i64 %456, 1
  %459 = getelementptr float, ptr %56, i64 %456
  %460 = getelementptr i8, ptr %459, i64 %93
  %461 = load float, ptr %460, align 4
  %462 = fpext float %461 to double
  %463 = getelementptr float, ptr %459, i64 %48
  %464 = load float, ptr %463, align 4
  %465 = fpext float %464 to double
  %466 = load float, ptr %459, align 4
  %467 = fpext float %466 to double
  %468 = fsub double %467, %381
  %469 = fsub double %465, %380
  %470 = fsub double %462, %379
  %471 = fcmp olt double %469, %468
  %472 = select i1 %471, double %469, double %468
  %473 = fcmp olt double %470, %472
  %474 = select i1 %473, double %470, double %472
  %475 = fsub double %378, %467
  %476 = fsub double %377, %465
  %477 = fsub double %376, %462
  %478 = fcmp olt double %476, %475
  %479 = select i1 %478, double %476, double %475
  %480 = fcmp olt double %477, %479
  %481 = select i1 %480, double %477, double %479
  %482 = fcmp olt double %481, %474
  %483 = select i1 %482, double %481, double %474
  %484 = fcmp oge double %483, 0.000000e+00
  %485 = getelementptr i32, ptr %57, i64 %456
  %486 = load i32, ptr %485, align 4
  %487 = getelementptr float, ptr %59, i64 %456
  %488 = load float, ptr %487, align 4
  %489 = icmp eq i32 %486, 0
  %490 = fcmp ole float %488, %94
  %491 = and i1 %489, %490
  %492 = and i1 %491, %484
  %493 = zext i1 %492 to i64
  %494 = add nuw nsw i64 %454, %493
  %495 = icmp samesign ugt i64 %455, 1
  br i1 %495, label %453, label %95
496:
  %497 = phi i64 [ 0, %101 ], [ %498, %496 ]
  %498 = add nuw nsw i64 %497, 1
  %499 = shl i64 %497, 4
  %500 = load i64, ptr %102, align 1
  %501 = add i64 %500, %499
  %502 = inttoptr i64 %501 to ptr
  store i64 -1, ptr %502, align 1
  %503 = icmp eq i64 %498, %99
  br i1 %503, label %103, label %496
504:
  %505 = phi i64 [ %90, %104 ], [ %507, %330 ]
  %506 = phi i64 [ %12, %104 ], [ %508, %330 ]
  %507 = add nsw i64 %505, -1
  %508 = add i64 %506, 1
  %509 = getelementptr float, ptr %56, i64 %506
  %510 = load float, ptr %509, align 4
  %511 = fpext float %510 to double
  %512 = getelementptr float, ptr %509, i64 %48
  %513 = load float, ptr %512, align 4
  %514 = fpext float %513 to double
  %515 = getelementptr i8, ptr %509, i64 %105
  %516 = load float, ptr %515, align 4
  %517 = fpext float %516 to double
  %518 = getelementptr i32, ptr %57, i64 %506
  %519 = load i32, ptr %518, align 4
  %520 = getelementptr float, ptr %59, i64 %506
  %521 = load float, ptr %520, align 4
  %522 = icmp eq i32 %519, 0
  %523 = fcmp ole float %521, %106
  %524 = and i1 %522, %523
  br i1 %524, label %131, label %330
525:
  %526 = mul i64 %243, 24
  br label %527
527:
  %528 = phi i64 [ 0, %181 ], [ %526, %525 ]
  %529 = phi double [ 0x7FF0000000000000, %181 ], [ %244, %525 ]
  %530 = tail call double @llvm.sqrt.f64(double %529)
  %531 = load double, ptr %335, align 1
  %532 = fcmp ogt double %530, %531
  br i1 %532, label %330, label %246
533:
  %534 = fcmp olt double %178, %288
  br i1 %534, label %290, label %330
535:
  %536 = getelementptr i32, ptr %55, i64 %284
  %537 = load i32, ptr %536, align 4
  %538 = icmp slt i32 %151, %537
  br i1 %538, label %290, label %330
539:
  %540 = phi i64 [ 0, %295 ], [ %541, %332 ]
  %541 = add nuw nsw i64 %540, 1
  %542 = load i64, ptr %296, align 1
  %543 = shl i64 %540, 4
  %544 = add i64 %542, %543
  %545 = inttoptr i64 %544 to ptr
  %546 = load i64, ptr %545, align 1
  %547 = icmp eq i64 %546, -1
  br i1 %547, label %332, label %303
548:
  %549 = fsub double %325, %312
  %550 = fsub double %321, %309
  %551 = fsub double %318, %306
  %552 = fmul double %551, %551
  %553 = fmul double %550, %550
  %554 = fadd double %552, %553
  %555 = fmul double %549, %549
  %556 = fadd double %554, %555
  %557 = tail call double @llvm.sqrt.f64(double %556)
  %558 = load double, ptr %300, align 1
  %559 = fdiv double %557, %558
  %560 = load double, ptr %301, align 1
  %561 = fadd double %559, %560
  %562 = getelementptr i32, ptr %57, i64 %546
  store i32 1, ptr %562, align 4
  %563 = trunc i64 %540 to i32
  %564 = getelementptr i32, ptr %58, i64 %546
  store i32 %563, ptr %564, align 4
  %565 = fmul double %561, 2.000000e+00
  %566 = fadd double %302, %565
  %567 = fptrunc double %566 to float
  %568 = getelementptr float, ptr %60, i64 %546
  store float %567, ptr %568, align 4
  br label %332
569:
  ret i64 0
}
declare i64 @llvm.smax.i64(i64, i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
