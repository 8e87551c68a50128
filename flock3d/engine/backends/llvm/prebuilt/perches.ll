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
  %49 = inttoptr i64 %6 to ptr
  %50 = inttoptr i64 %9 to ptr
  %51 = inttoptr i64 %18 to ptr
  %52 = inttoptr i64 %27 to ptr
  %53 = inttoptr i64 %30 to ptr
  %54 = inttoptr i64 %33 to ptr
  %55 = inttoptr i64 %36 to ptr
  %56 = inttoptr i64 %39 to ptr
  %57 = inttoptr i64 %42 to ptr
  store i8 0, ptr %4, align 1
  %58 = getelementptr inbounds nuw i8, ptr %49, i64 48
  %59 = load i64, ptr %58, align 1
  %60 = inttoptr i64 %59 to ptr
  %61 = load i64, ptr %49, align 1
  %62 = icmp slt i64 %61, 1
  br i1 %62, label %65, label %63
63:
  %64 = shl nuw i64 %61, 2
  tail call void @llvm.memset.p0.i64(ptr align 4 %60, i8 0, i64 %64, i1 false)
  br label %65
65:
  %66 = icmp slt i64 %48, 1
  br i1 %66, label %333, label %76
67:
  %68 = getelementptr i32, ptr %55, i64 %77
  %69 = load i32, ptr %68, align 4
  %70 = icmp sgt i32 %69, -1
  br i1 %70, label %71, label %74
71:
  %72 = zext nneg i32 %69 to i64
  %73 = getelementptr i32, ptr %60, i64 %72
  store i32 1, ptr %73, align 4
  br label %74
74:
  %75 = icmp eq i64 %48, %78
  br i1 %75, label %333, label %76
76:
  %77 = phi i64 [ %78, %74 ], [ 0, %65 ]
  %78 = add nuw nsw i64 %77, 1
  %79 = getelementptr i32, ptr %54, i64 %77
  %80 = load i32, ptr %79, align 4
  %81 = icmp eq i32 %80, 0
  br i1 %81, label %74, label %67
82:
  %83 = getelementptr inbounds nuw i8, ptr %50, i64 8
  %84 = load double, ptr %83, align 1
  %85 = sitofp i64 %24 to double
  %86 = fmul double %84, %85
  %87 = sub i64 %15, %12
  %88 = tail call i64 @llvm.smax.i64(i64 %87, i64 0)
  %89 = icmp slt i64 %87, 1
  br i1 %89, label %95, label %90
90:
  %91 = shl i64 %45, 3
  %92 = fptrunc double %86 to float
  br label %452
93:
  %94 = uitofp nneg i64 %493 to double
  br label %95
95:
  %96 = phi double [ 0.000000e+00, %82 ], [ %94, %93 ]
  %97 = load i64, ptr %49, align 1
  %98 = icmp slt i64 %97, 1
  br i1 %98, label %101, label %99
99:
  %100 = getelementptr inbounds nuw i8, ptr %49, i64 72
  br label %495
101:
  br i1 %89, label %291, label %102
102:
  %103 = shl i64 %45, 3
  %104 = fptrunc double %86 to float
  %105 = add nsw i64 %24, 923092219
  %106 = lshr i64 %105, 16
  %107 = and i64 %106, 65535
  %108 = xor i64 %107, %105
  %109 = mul i64 %108, 2146121005
  %110 = lshr i64 %109, 15
  %111 = and i64 %110, 131071
  %112 = xor i64 %111, %109
  %113 = mul i64 %112, 2221713035
  %114 = and i64 %113, 4294967295
  %115 = tail call i64 @llvm.smax.i64(i64 %381, i64 0)
  %116 = icmp eq i64 %115, 0
  %117 = add nsw i64 %24, 717911619
  %118 = lshr i64 %117, 16
  %119 = and i64 %118, 65535
  %120 = xor i64 %119, %117
  %121 = mul i64 %120, 2146121005
  %122 = lshr i64 %121, 15
  %123 = and i64 %122, 131071
  %124 = xor i64 %123, %121
  %125 = mul i64 %124, 2221713035
  %126 = and i64 %125, 4294967295
  %127 = getelementptr inbounds nuw i8, ptr %49, i64 72
  br label %503
128:
  %129 = fsub double %510, %380
  %130 = fsub double %513, %379
  %131 = fsub double %516, %378
  %132 = fcmp olt double %130, %129
  %133 = select i1 %132, double %130, double %129
  %134 = fcmp olt double %131, %133
  %135 = select i1 %134, double %131, double %133
  %136 = fsub double %377, %510
  %137 = fsub double %376, %513
  %138 = fsub double %375, %516
  %139 = fcmp olt double %137, %136
  %140 = select i1 %139, double %137, double %136
  %141 = fcmp olt double %138, %140
  %142 = select i1 %141, double %138, double %140
  %143 = fcmp olt double %142, %135
  %144 = select i1 %143, double %142, double %135
  %145 = fcmp ult double %144, 0.000000e+00
  br i1 %145, label %329, label %146
146:
  %147 = load i64, ptr %50, align 1
  %148 = getelementptr i32, ptr %52, i64 %505
  %149 = load i32, ptr %148, align 4
  %150 = trunc i64 %147 to i32
  %151 = add i32 %149, %150
  %152 = zext i32 %151 to i64
  %153 = lshr i64 %152, 16
  %154 = xor i64 %153, %152
  %155 = mul nuw nsw i64 %154, 2146121005
  %156 = lshr i64 %155, 15
  %157 = and i64 %156, 131071
  %158 = xor i64 %157, %155
  %159 = mul i64 %158, 2221713035
  %160 = and i64 %159, 4294967295
  %161 = xor i64 %160, %114
  %162 = lshr i64 %161, 16
  %163 = xor i64 %114, %162
  %164 = xor i64 %163, %160
  %165 = lshr i64 %164, 16
  %166 = xor i64 %165, %164
  %167 = mul nuw nsw i64 %166, 2146121005
  %168 = lshr i64 %167, 15
  %169 = and i64 %168, 131071
  %170 = xor i64 %169, %167
  %171 = mul i64 %170, 2221713035
  %172 = and i64 %171, 4294967295
  %173 = lshr i64 %172, 24
  %174 = lshr i64 %172, 8
  %175 = xor i64 %173, %174
  %176 = uitofp nneg i64 %175 to double
  %177 = fmul double %176, 0x3E70000000000000
  %178 = fmul double %96, %177
  %179 = fcmp ult double %178, 2.560000e+02
  br i1 %179, label %180, label %329
180:
  br i1 %116, label %526, label %181
181:
  %182 = load i64, ptr %348, align 1
  %183 = load i64, ptr %349, align 1
  br label %184
184:
  %185 = phi double [ 0x7FF0000000000000, %181 ], [ %243, %184 ]
  %186 = phi i64 [ 0, %181 ], [ %242, %184 ]
  %187 = phi i64 [ 0, %181 ], [ %188, %184 ]
  %188 = add nuw nsw i64 %187, 1
  %189 = mul i64 %187, 24
  %190 = add i64 %189, %183
  %191 = inttoptr i64 %190 to ptr
  %192 = load i64, ptr %191, align 1
  %193 = shl i64 %192, 6
  %194 = add i64 %193, %182
  %195 = inttoptr i64 %194 to ptr
  %196 = load double, ptr %195, align 8
  %197 = getelementptr i8, ptr %195, i64 8
  %198 = load double, ptr %197, align 8
  %199 = getelementptr i8, ptr %195, i64 16
  %200 = load double, ptr %199, align 8
  %201 = fsub double %510, %196
  %202 = fsub double %513, %198
  %203 = fsub double %516, %200
  %204 = getelementptr inbounds nuw i8, ptr %195, i64 24
  %205 = load double, ptr %204, align 8
  %206 = getelementptr i8, ptr %195, i64 32
  %207 = load double, ptr %206, align 8
  %208 = getelementptr i8, ptr %195, i64 40
  %209 = load double, ptr %208, align 8
  %210 = fsub double %205, %196
  %211 = fsub double %207, %198
  %212 = fsub double %209, %200
  %213 = fmul double %201, %210
  %214 = fmul double %202, %211
  %215 = fadd double %213, %214
  %216 = fmul double %203, %212
  %217 = fadd double %215, %216
  %218 = fmul double %210, %210
  %219 = fmul double %211, %211
  %220 = fadd double %218, %219
  %221 = fmul double %212, %212
  %222 = fadd double %220, %221
  %223 = fadd double %222, 1.000000e-300
  %224 = fdiv double %217, %223
  %225 = fcmp olt double %224, 0.000000e+00
  %226 = select i1 %225, double 0.000000e+00, double %224
  %227 = fcmp ogt double %226, 1.000000e+00
  %228 = fneg double %226
  %229 = select i1 %227, double -1.000000e+00, double %228
  %230 = fmul double %210, %229
  %231 = fadd double %201, %230
  %232 = fmul double %211, %229
  %233 = fadd double %202, %232
  %234 = fmul double %212, %229
  %235 = fadd double %203, %234
  %236 = fmul double %231, %231
  %237 = fmul double %233, %233
  %238 = fadd double %236, %237
  %239 = fmul double %235, %235
  %240 = fadd double %239, %238
  %241 = fcmp olt double %240, %185
  %242 = select i1 %241, i64 %187, i64 %186
  %243 = select i1 %241, double %240, double %185
  %244 = icmp eq i64 %381, %188
  br i1 %244, label %524, label %184
245:
  %246 = load i64, ptr %349, align 1
  %247 = add i64 %246, %527
  %248 = inttoptr i64 %247 to ptr
  %249 = xor i64 %160, %126
  %250 = lshr i64 %249, 16
  %251 = xor i64 %126, %250
  %252 = xor i64 %251, %160
  %253 = lshr i64 %252, 16
  %254 = xor i64 %253, %252
  %255 = mul nuw nsw i64 %254, 2146121005
  %256 = lshr i64 %255, 15
  %257 = and i64 %256, 131071
  %258 = xor i64 %257, %255
  %259 = mul i64 %258, 2221713035
  %260 = and i64 %259, 4294967295
  %261 = lshr i64 %260, 24
  %262 = lshr i64 %260, 8
  %263 = xor i64 %261, %262
  %264 = uitofp nneg i64 %263 to double
  %265 = fmul double %264, 0x3E70000000000000
  %266 = getelementptr inbounds nuw i8, ptr %248, i64 16
  %267 = load i64, ptr %266, align 1
  %268 = sitofp i64 %267 to double
  %269 = fmul double %265, %268
  %270 = fptosi double %269 to i64
  %271 = load i64, ptr %127, align 1
  %272 = load i64, ptr %341, align 1
  %273 = inttoptr i64 %272 to ptr
  %274 = getelementptr inbounds nuw i8, ptr %248, i64 8
  %275 = load i64, ptr %274, align 1
  %276 = getelementptr i32, ptr %273, i64 %275
  %277 = getelementptr i32, ptr %276, i64 %270
  %278 = load i32, ptr %277, align 4
  %279 = sext i32 %278 to i64
  %280 = shl nsw i64 %279, 4
  %281 = add i64 %280, %271
  %282 = inttoptr i64 %281 to ptr
  %283 = load i64, ptr %282, align 1
  %284 = icmp eq i64 %283, -1
  br i1 %284, label %289, label %285
285:
  %286 = getelementptr inbounds nuw i8, ptr %282, i64 8
  %287 = load double, ptr %286, align 1
  %288 = fcmp une double %177, %287
  br i1 %288, label %532, label %534
289:
  store i64 %505, ptr %282, align 1
  %290 = getelementptr inbounds nuw i8, ptr %282, i64 8
  store double %177, ptr %290, align 1
  br label %329
291:
  %292 = load i64, ptr %49, align 1
  %293 = icmp slt i64 %292, 1
  br i1 %293, label %568, label %294
294:
  %295 = getelementptr inbounds nuw i8, ptr %49, i64 72
  %296 = shl i64 %45, 3
  %297 = getelementptr inbounds nuw i8, ptr %49, i64 8
  %298 = getelementptr inbounds nuw i8, ptr %49, i64 40
  %299 = getelementptr inbounds nuw i8, ptr %50, i64 24
  %300 = getelementptr inbounds nuw i8, ptr %50, i64 32
  %301 = fadd double %86, 8.000000e+00
  br label %538
302:
  %303 = getelementptr float, ptr %53, i64 %545
  %304 = load float, ptr %303, align 4
  %305 = fpext float %304 to double
  %306 = getelementptr float, ptr %303, i64 %45
  %307 = load float, ptr %306, align 4
  %308 = fpext float %307 to double
  %309 = getelementptr i8, ptr %303, i64 %296
  %310 = load float, ptr %309, align 4
  %311 = fpext float %310 to double
  %312 = load i64, ptr %297, align 1
  %313 = inttoptr i64 %312 to ptr
  %314 = load i64, ptr %49, align 1
  %315 = getelementptr float, ptr %313, i64 %539
  %316 = load float, ptr %315, align 4
  %317 = fpext float %316 to double
  %318 = getelementptr float, ptr %315, i64 %314
  %319 = load float, ptr %318, align 4
  %320 = fpext float %319 to double
  %321 = shl i64 %314, 3
  %322 = getelementptr i8, ptr %315, i64 %321
  %323 = load float, ptr %322, align 4
  %324 = fpext float %323 to double
  %325 = load double, ptr %298, align 1
  %326 = fadd double %325, %320
  store i8 0, ptr %4, align 1
  call fastcc void @routine.0(ptr %4, ptr %51, i64 %21, double %305, double %308, double %311, double %317, double %326, double %324)
  %327 = load i8, ptr %4, align 1
  %328 = icmp eq i8 %327, 0
  br i1 %328, label %547, label %331
329:
  %330 = icmp samesign ugt i64 %504, 1
  br i1 %330, label %503, label %291
331:
  %332 = icmp eq i64 %540, %292
  br i1 %332, label %568, label %538
333:
  %334 = getelementptr inbounds nuw i8, ptr %50, i64 16
  %335 = load double, ptr %334, align 1
  %336 = getelementptr inbounds nuw i8, ptr %49, i64 16
  %337 = load i64, ptr %336, align 1
  %338 = inttoptr i64 %337 to ptr
  %339 = load i64, ptr %58, align 1
  %340 = inttoptr i64 %339 to ptr
  %341 = getelementptr inbounds nuw i8, ptr %49, i64 56
  %342 = load i64, ptr %341, align 1
  %343 = inttoptr i64 %342 to ptr
  %344 = getelementptr inbounds nuw i8, ptr %49, i64 32
  %345 = load i64, ptr %344, align 1
  %346 = icmp slt i64 %345, 1
  br i1 %346, label %568, label %347
347:
  %348 = getelementptr inbounds nuw i8, ptr %49, i64 24
  %349 = getelementptr inbounds nuw i8, ptr %49, i64 64
  br label %383
350:
  %351 = icmp eq i64 %418, %384
  br i1 %351, label %373, label %352
352:
  %353 = load i64, ptr %349, align 1
  %354 = mul i64 %385, 24
  %355 = add i64 %353, %354
  %356 = inttoptr i64 %355 to ptr
  %357 = sub nsw i64 %418, %384
  store i64 %392, ptr %356, align 1
  %358 = getelementptr inbounds nuw i8, ptr %356, i64 8
  store i64 %384, ptr %358, align 1
  %359 = getelementptr inbounds nuw i8, ptr %356, i64 16
  store i64 %357, ptr %359, align 1
  %360 = load double, ptr %397, align 8
  %361 = getelementptr i8, ptr %397, i64 8
  %362 = load double, ptr %361, align 8
  %363 = getelementptr i8, ptr %397, i64 16
  %364 = load double, ptr %363, align 8
  %365 = getelementptr inbounds nuw i8, ptr %397, i64 24
  %366 = load double, ptr %365, align 8
  %367 = getelementptr i8, ptr %397, i64 32
  %368 = load double, ptr %367, align 8
  %369 = getelementptr i8, ptr %397, i64 40
  %370 = load double, ptr %369, align 8
  br label %420
371:
  %372 = add nsw i64 %385, 1
  br label %373
373:
  %374 = phi i64 [ %384, %350 ], [ %418, %371 ], [ %384, %383 ]
  %375 = phi double [ %391, %350 ], [ %449, %371 ], [ %391, %383 ]
  %376 = phi double [ %390, %350 ], [ %446, %371 ], [ %390, %383 ]
  %377 = phi double [ %389, %350 ], [ %443, %371 ], [ %389, %383 ]
  %378 = phi double [ %388, %350 ], [ %440, %371 ], [ %388, %383 ]
  %379 = phi double [ %387, %350 ], [ %437, %371 ], [ %387, %383 ]
  %380 = phi double [ %386, %350 ], [ %434, %371 ], [ %386, %383 ]
  %381 = phi i64 [ %385, %350 ], [ %372, %371 ], [ %385, %383 ]
  %382 = icmp eq i64 %393, %345
  br i1 %382, label %450, label %383
383:
  %384 = phi i64 [ 0, %347 ], [ %374, %373 ]
  %385 = phi i64 [ 0, %347 ], [ %381, %373 ]
  %386 = phi double [ 0x7FF0000000000000, %347 ], [ %380, %373 ]
  %387 = phi double [ 0x7FF0000000000000, %347 ], [ %379, %373 ]
  %388 = phi double [ 0x7FF0000000000000, %347 ], [ %378, %373 ]
  %389 = phi double [ 0xFFF0000000000000, %347 ], [ %377, %373 ]
  %390 = phi double [ 0xFFF0000000000000, %347 ], [ %376, %373 ]
  %391 = phi double [ 0xFFF0000000000000, %347 ], [ %375, %373 ]
  %392 = phi i64 [ 0, %347 ], [ %393, %373 ]
  %393 = add nuw nsw i64 %392, 1
  %394 = load i64, ptr %348, align 1
  %395 = shl i64 %392, 6
  %396 = add i64 %394, %395
  %397 = inttoptr i64 %396 to ptr
  %398 = getelementptr inbounds nuw i8, ptr %397, i64 56
  %399 = load i64, ptr %398, align 1
  %400 = icmp slt i64 %399, 1
  br i1 %400, label %373, label %401
401:
  %402 = getelementptr inbounds nuw i8, ptr %397, i64 48
  %403 = load i64, ptr %402, align 1
  br label %404
404:
  %405 = phi i64 [ %418, %404 ], [ %384, %401 ]
  %406 = phi i64 [ %408, %404 ], [ %399, %401 ]
  %407 = phi i64 [ %409, %404 ], [ %403, %401 ]
  %408 = add nsw i64 %406, -1
  %409 = add i64 %407, 1
  %410 = getelementptr i32, ptr %338, i64 %407
  %411 = load i32, ptr %410, align 4
  %412 = getelementptr i32, ptr %343, i64 %405
  store i32 %411, ptr %412, align 4
  %413 = sext i32 %411 to i64
  %414 = getelementptr i32, ptr %340, i64 %413
  %415 = load i32, ptr %414, align 4
  %416 = icmp eq i32 %415, 0
  %417 = zext i1 %416 to i64
  %418 = add nsw i64 %405, %417
  %419 = icmp samesign ugt i64 %406, 1
  br i1 %419, label %404, label %350
420:
  %421 = phi double [ %386, %352 ], [ %434, %420 ]
  %422 = phi double [ %387, %352 ], [ %437, %420 ]
  %423 = phi double [ %388, %352 ], [ %440, %420 ]
  %424 = phi double [ %389, %352 ], [ %443, %420 ]
  %425 = phi double [ %390, %352 ], [ %446, %420 ]
  %426 = phi double [ %391, %352 ], [ %449, %420 ]
  %427 = phi i1 [ true, %352 ], [ false, %420 ]
  %428 = phi i1 [ false, %352 ], [ true, %420 ]
  %429 = select i1 %428, double %366, double %360
  %430 = select i1 %428, double %368, double %362
  %431 = select i1 %428, double %370, double %364
  %432 = fsub double %429, %335
  %433 = fcmp olt double %432, %421
  %434 = select i1 %433, double %432, double %421
  %435 = fsub double %430, %335
  %436 = fcmp olt double %435, %422
  %437 = select i1 %436, double %435, double %422
  %438 = fsub double %431, %335
  %439 = fcmp olt double %438, %423
  %440 = select i1 %439, double %438, double %423
  %441 = fadd double %335, %429
  %442 = fcmp ogt double %441, %424
  %443 = select i1 %442, double %441, double %424
  %444 = fadd double %335, %430
  %445 = fcmp ogt double %444, %425
  %446 = select i1 %445, double %444, double %425
  %447 = fadd double %335, %431
  %448 = fcmp ogt double %447, %426
  %449 = select i1 %448, double %447, double %426
  br i1 %427, label %420, label %371
450:
  %451 = icmp eq i64 %381, 0
  br i1 %451, label %568, label %82
452:
  %453 = phi i64 [ 0, %90 ], [ %493, %452 ]
  %454 = phi i64 [ %88, %90 ], [ %456, %452 ]
  %455 = phi i64 [ %12, %90 ], [ %457, %452 ]
  %456 = add nsw i64 %454, -1
  %457 = add i64 %455, 1
  %458 = getelementptr float, ptr %53, i64 %455
  %459 = getelementptr i8, ptr %458, i64 %91
  %460 = load float, ptr %459, align 4
  %461 = fpext float %460 to double
  %462 = getelementptr float, ptr %458, i64 %45
  %463 = load float, ptr %462, align 4
  %464 = fpext float %463 to double
  %465 = load float, ptr %458, align 4
  %466 = fpext float %465 to double
  %467 = fsub double %466, %380
  %468 = fsub double %464, %379
  %469 = fsub double %461, %378
  %470 = fcmp olt double %468, %467
  %471 = select i1 %470, double %468, double %467
  %472 = fcmp olt double %469, %471
  %473 = select i1 %472, double %469, double %471
  %474 = fsub double %377, %466
  %475 = fsub double %376, %464
  %476 = fsub double %375, %461
  %477 = fcmp olt double %475, %474
  %478 = select i1 %477, double %475, double %474
  %479 = fcmp olt double %476, %478
  %480 = select i1 %479, double %476, double %478
  %481 = fcmp olt double %480, %473
  %482 = select i1 %481, double %480, double %473
  %483 = fcmp oge double %482, 0.000000e+00
  %484 = getelementptr i32, ptr %54, i64 %455
  %485 = load i32, ptr %484, align 4
  %486 = getelementptr float, ptr %56, i64 %455
  %487 = load float, ptr %486, align 4
  %488 = icmp eq i32 %485, 0
  %489 = fcmp ole float %487, %92
  %490 = and i1 %488, %489
  %491 = and i1 %490, %483
  %492 = zext i1 %491 to i64
  %493 = add nuw nsw i64 %453, %492
  %494 = icmp samesign ugt i64 %454, 1
  br i1 %494, label %452, label %93
495:
  %496 = phi i64 [ 0, %99 ], [ %497, %495 ]
  %497 = add nuw nsw i64 %496, 1
  %498 = shl i64 %496, 4
  %499 = load i64, ptr %100, align 1
  %500 = add i64 %499, %498
  %501 = inttoptr i64 %500 to ptr
  store i64 -1, ptr %501, align 1
  %502 = icmp eq i64 %497, %97
  br i1 %502, label %101, label %495
503:
  %504 = phi i64 [ %88, %102 ], [ %506, %329 ]
  %505 = phi i64 [ %12, %102 ], [ %507, %329 ]
  %506 = add nsw i64 %504, -1
  %507 = add i64 %505, 1
  %508 = getelementptr float, ptr %53, i64 %505
  %509 = load float, ptr %508, align 4
  %510 = fpext float %509 to double
  %511 = getelementptr float, ptr %508, i64 %45
  %512 = load float, ptr %511, align 4
  %513 = fpext float %512 to double
  %514 = getelementptr i8, ptr %508, i64 %103
  %515 = load float, ptr %514, align 4
  %516 = fpext float %515 to double
  %517 = getelementptr i32, ptr %54, i64 %505
  %518 = load i32, ptr %517, align 4
  %519 = getelementptr float, ptr %56, i64 %505
  %520 = load float, ptr %519, align 4
  %521 = icmp eq i32 %518, 0
  %522 = fcmp ole float %520, %104
  %523 = and i1 %521, %522
  br i1 %523, label %128, label %329
524:
  %525 = mul i64 %242, 24
  br label %526
526:
  %527 = phi i64 [ 0, %180 ], [ %525, %524 ]
  %528 = phi double [ 0x7FF0000000000000, %180 ], [ %243, %524 ]
  %529 = tail call double @llvm.sqrt.f64(double %528)
  %530 = load double, ptr %334, align 1
  %531 = fcmp ogt double %529, %530
  br i1 %531, label %329, label %245
532:
  %533 = fcmp olt double %177, %287
  br i1 %533, label %289, label %329
534:
  %535 = getelementptr i32, ptr %52, i64 %283
  %536 = load i32, ptr %535, align 4
  %537 = icmp slt i32 %149, %536
  br i1 %537, label %289, label %329
538:
  %539 = phi i64 [ 0, %294 ], [ %540, %331 ]
  %540 = add nuw nsw i64 %539, 1
  %541 = load i64, ptr %295, align 1
  %542 = shl i64 %539, 4
  %543 = add i64 %541, %542
  %544 = inttoptr i64 %543 to ptr
  %545 = load i64, ptr %544, align 1
  %546 = icmp eq i64 %545, -1
  br i1 %546, label %331, label %302
547:
  %548 = fsub double %324, %311
  %549 = fsub double %320, %308
  %550 = fsub double %317, %305
  %551 = fmul double %550, %550
  %552 = fmul double %549, %549
  %553 = fadd double %551, %552
  %554 = fmul double %548, %548
  %555 = fadd double %553, %554
  %556 = tail call double @llvm.sqrt.f64(double %555)
  %557 = load double, ptr %299, align 1
  %558 = fdiv double %556, %557
  %559 = load double, ptr %300, align 1
  %560 = fadd double %558, %559
  %561 = getelementptr i32, ptr %54, i64 %545
  store i32 1, ptr %561, align 4
  %562 = trunc i64 %539 to i32
  %563 = getelementptr i32, ptr %55, i64 %545
  store i32 %562, ptr %563, align 4
  %564 = fmul double %560, 2.000000e+00
  %565 = fadd double %301, %564
  %566 = fptrunc double %565 to float
  %567 = getelementptr float, ptr %57, i64 %545
  store float %566, ptr %567, align 4
  br label %331
568:
  ret i64 0
}
declare i64 @llvm.smax.i64(i64, i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
